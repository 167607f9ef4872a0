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
/// Broken rock: its slope east and north, its height, and the shade of each block.
std::vector<u8vec4> makeRockTexture();
/// The brightness, over two metres, of grass, of fallen needles and twigs, and of stones; and the stones'
/// mask.
std::vector<u8vec4> makeSwardTexture();

}  // namespace verdure
