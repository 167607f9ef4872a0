#pragma once

#include "render/core/grid.hpp"

namespace verdure {

/// RGBA, eight bits each, with straight alpha. A picture is sRGB, and its first row is its top.
using Image = Grid<u8vec4>;

float linearFromSrgb(uint8_t encoded);
uint8_t srgbFromLinear(float linear);

inline vec3 linearFromSrgb(u8vec4 pixel) {
    return {linearFromSrgb(pixel.r), linearFromSrgb(pixel.g), linearFromSrgb(pixel.b)};
}

inline u8vec4 srgbFromLinear(vec3 linear, uint8_t alpha = 255) {
    return {srgbFromLinear(linear.r), srgbFromLinear(linear.g), srgbFromLinear(linear.b), alpha};
}

/// Values in [0, 1] as bytes, with no transfer curve.
inline u8vec4 quantised(vec4 unit) {
    return {glm::clamp(unit, 0.0F, 1.0F) * 255.0F + 0.5F};
}

}  // namespace verdure
