#include "tests/support/studio.hpp"

#include <numeric>

#include "render/view/resolve.hpp"
#include "tests/support/scenes.hpp"

namespace verdure::test {
namespace {

template <typename Measure>
double meanOf(const Image& picture, Measure measure) {
    const std::vector<u8vec4>& pixels = picture.values();
    return std::transform_reduce(pixels.begin(), pixels.end(), 0.0, std::plus{}, measure) /
           static_cast<double>(pixels.size());
}

}  // namespace

Image Studio::picture(const Scene& scene, std::string_view query) {
    return frame(scene, viewOf(scene, query)).image;
}

View viewOf(const Scene& scene, std::string_view query) {
    Request request = requestOf(query);
    request.metering = request.metering.value_or(Metering::Fixed);
    return resolveView(scene, request);
}

Image cropped(const Image& picture, ivec2 origin, ivec2 size) {
    Image crop(size);
    for (int y = 0; y < size.y; ++y) std::copy_n(&picture.at(origin.x, origin.y + y), size.x, &crop.at(0, y));
    return crop;
}

float brightnessOf(u8vec4 pixel) {
    return luminance(linearFromSrgb(pixel));
}

double meanBrightness(const Image& picture) {
    return meanOf(picture, [](u8vec4 pixel) -> double { return brightnessOf(pixel); });
}

vec3 meanColour(const Image& picture) {
    vec3 sum(0);
    for (const u8vec4 pixel : picture.values()) sum += linearFromSrgb(pixel);
    return sum / static_cast<float>(picture.values().size());
}

double meanCover(const Image& picture) {
    return meanOf(picture, [](u8vec4 pixel) { return pixel.r / 255.0; });
}

double meanDifference(const Image& a, const Image& b) {
    double sum = 0;
    for (size_t index = 0; index < a.values().size(); ++index) {
        sum += glm::dot(glm::abs(dvec3(a.values()[index]) - dvec3(b.values().at(index))), dvec3(1.0 / 3));
    }
    return sum / static_cast<double>(a.values().size());
}

size_t countOf(const Frame& frame, PixelClass wanted) {
    return static_cast<size_t>(std::ranges::count(frame.labels.classes.values(), wanted));
}

}  // namespace verdure::test
