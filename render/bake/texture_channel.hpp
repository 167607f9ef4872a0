// One channel of a square texture that repeats, while it is being made.
#pragma once

#include <array>
#include <vector>

#include "render/core/hash.hpp"
#include "render/core/image.hpp"
#include "shaders/shared.h"

namespace verdure::channels {

constexpr int kSide = gpu::kGroundTexels;
using Channel = Grid<float>;

template <typename Layer>
auto& wrapped(Layer& layer, ivec2 texel) {
    return layer.at(texel.x & (kSide - 1), texel.y & (kSide - 1));
}

template <typename Function>
Channel tabulate(Function valueAt) {
    Channel channel{ivec2(kSide)};
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) channel.at(x, y) = valueAt(ivec2(x, y));
    }
    return channel;
}

/// Calls `paint(texel, offset)` for the texels of a square round `centre`.
template <typename Paint>
void around(vec2 centre, float radiusTexels, Paint paint) {
    const ivec2 first(glm::ceil(centre - radiusTexels));
    const ivec2 last(glm::floor(centre + radiusTexels));
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) paint(ivec2(x, y), vec2(x, y) - centre);
    }
}

inline vec2 anywhere(Random& random) {
    return float{kSide} * vec2{random.unit(), random.unit()};
}

inline vec2 unitAt(float radians) {
    return {std::cos(radians), std::sin(radians)};
}

/// Gives a mean of 0 and the deviation asked for.
Channel standardised(Channel channel, float deviation);

/// Noise with a deviation of ¼, whose first octave has `firstPeriod` features across the texture.
Channel fractal(uint32_t seed, int firstPeriod, float gain);

/// The rise along `step`, with a deviation of 0.3. Cliffs count for no more than `steepest` a texel.
Channel slopeOf(const Channel& height, ivec2 step, float steepest);

/// How far each texel lies below the mean of a square round it.
Channel hollowsOf(const Channel& height, int radiusTexels);

/// Takes values from -1 to 1, and gives a chain of mip levels.
std::vector<u8vec4> interleave(const std::array<Channel, 4>& channels);

}  // namespace verdure::channels
