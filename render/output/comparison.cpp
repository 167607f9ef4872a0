#include "render/output/comparison.hpp"

#include <cmath>
#include <limits>

namespace verdure {
namespace {

constexpr u8vec4 kRed{255, 0, 0, 255};

vec4 premultiplied(vec4 colour) {
    return {glm::round(vec3(colour) * colour.a / 255.0F), colour.a};
}

float distanceBetween(vec4 first, vec4 second) {
    float furthest = 0;
    for (int channel = 0; channel < 4; ++channel) {
        if (std::isnan(first[channel]) != std::isnan(second[channel]))
            return std::numeric_limits<float>::infinity();
        furthest = std::fmax(furthest, std::abs(first[channel] - second[channel]));  // It passes over NaN.
    }
    return furthest;
}

u8vec4 faded(vec4 colour) {
    const float darkness = (255 - (colour.r + colour.g + colour.b) / 3) * colour.a / 255;
    return {vec3(255 - darkness / 3), 255};
}

}  // namespace

Comparison comparePictures(const PictureReader& first, const PictureReader& second, float tolerance) {
    const bool colours = first.holdsColours();
    Comparison result{.difference = Image(first.size(), u8vec4(255))};
    for (int y = 0; y < result.difference.height(); ++y) {
        const std::vector<vec4> ours = first.row(y);
        const std::vector<vec4> theirs = second.row(y);
        for (int x = 0; x < result.difference.width(); ++x) {
            const float distance = colours ? distanceBetween(premultiplied(ours[x]), premultiplied(theirs[x]))
                                           : distanceBetween(ours[x], theirs[x]);
            result.largest = std::max(result.largest, distance);
            if (distance > tolerance) {
                ++result.pixelsOver;
                result.difference.at(x, y) = kRed;
            } else if (colours) {
                result.difference.at(x, y) = faded(ours[x]);
            }
        }
    }
    return result;
}

}  // namespace verdure
