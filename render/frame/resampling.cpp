#include "render/frame/resampling.hpp"

#include "render/core/lanes.hpp"

namespace verdure {
namespace {

/// Keys's cubic (1981). A slope of -0.75 keeps more of the leaves' contrast than the usual -0.5.
float cubic(float distance) {
    constexpr float kSlope = -0.75F;
    return distance < 1 ? ((kSlope + 2) * distance - (kSlope + 3)) * distance * distance + 1
                        : kSlope * (((distance - 5) * distance + 8) * distance - 4);
}

}  // namespace

Resampler::Taps::Taps(double point, double extentPixels) {
    // In this order, an extent that is not a number gives a width of 1.
    const double width = std::min(std::max(1.0, extentPixels), kReachPixels / 2.0);
    first = static_cast<int>(std::floor(point + 0.5 - 2 * width));
    count = std::min(static_cast<int>(std::floor(point + 0.5 + 2 * width)) - first, 2 * kReachPixels);
    float sum = 0;
    for (int tap = 0; tap < count; ++tap) {
        weights[tap] = cubic(static_cast<float>(std::abs(first + tap + 0.5 - point) / width));
        sum += weights[tap];
    }
    for (float& weight : weights) weight /= sum;
}

Resampler::Resampler(dvec2 point, dvec2 extentPixels)
    : across_(point.x, extentPixels.x), down_(point.y, extentPixels.y) {}

template <typename Pixel, typename Read>
vec4 Resampler::filter(const Grid<Pixel>& picture, Read read) const {
    Floats sum{};
    Floats least = lanesOf(vec4(std::numeric_limits<float>::max()));
    Floats most{};
    for (int y = 0; y < down_.count; ++y) {
        const Pixel* row = &picture.clamped(0, down_.first + y);
        Floats ofRow{};
        for (int x = 0; x < across_.count; ++x) {
            const Floats value = read(row[std::clamp(across_.first + x, 0, picture.width() - 1)]);
            ofRow += across_.weights[x] * value;
            least = value < least ? value : least;
            most = value > most ? value : most;
        }
        sum += down_.weights[y] * ofRow;
    }
    return glm::clamp(vectorOf(sum), vectorOf(least), vectorOf(most));
}

u8vec4 Resampler::of(const Image& picture) const {
    // Colours are weighted by their opacity, since a transparent pixel's colour means nothing.
    const vec4 sum = filter(picture, [](u8vec4 pixel) {
        return __builtin_convertvector((Ints{pixel.r, pixel.g, pixel.b, 1}), Floats) *
               static_cast<float>(pixel.a);
    });
    if (sum.a < 0.5F) return u8vec4(0);
    return {glm::min(vec4(vec3(sum) / sum.a, sum.a), 255.0F) + 0.5F};
}

vec3 Resampler::of(const Grid<vec3>& radiance) const {
    return filter(radiance, [](const vec3& light) { return lanesOf(vec4(light, 0)); });
}

}  // namespace verdure
