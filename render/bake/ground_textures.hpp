// Generated textures that repeat, as chains of mip levels. Each channel is centred on ½.
#pragma once

#include <bit>
#include <vector>

#include "render/core/image.hpp"
#include "shaders/shared.h"

namespace verdure {

constexpr int kGroundMips = std::bit_width(unsigned{gpu::kGroundTexels});

/// Four unrelated fractals. A channel's whole range is ±4 deviations.
std::vector<u8vec4> makeNoiseTexture();
/// Bedded and jointed rock: its slope along each axis, its height, and its brightness.
std::vector<u8vec4> makeRockTexture();
/// A heap of angular stones: their slope along each axis, the size of each, and their brightness.
std::vector<u8vec4> makeRubbleTexture();
/// Over two metres: the brightness of grass, of fallen needles and twigs, and of fallen leaves; and the hue
/// of each leaf.
std::vector<u8vec4> makeSwardTexture();
/// Over 35 metres: the slope of tussocks along each axis, and their brightness; and fallen sticks, which are
/// positive, beside their shadows.
std::vector<u8vec4> makeTussockTexture();

}  // namespace verdure
