// Mip levels, finest first, laid end to end as a texture takes them.
#pragma once

#include <functional>
#include <vector>

#include "render/core/image.hpp"

namespace verdure {

/// Values of which only some count: those under a mask, say. The sides are a power of two.
struct WeightedGrid {
    Grid<vec4> sums;  ///< Each value times its weight.
    Grid<float> weights;
};

WeightedGrid halved(const WeightedGrid& fine);

/// True weighted means, so that a mask leaves no dark fringe. Where the weight is 0, the nearest means show.
std::vector<u8vec4> meanMips(const WeightedGrid& finest, int mips,
                             const std::function<vec4(vec4)>& toUnitRange);

/// The true share covered at each level: dithering against it neither thins nor thickens far leaves.
std::vector<uint8_t> coverageMips(const Grid<float>& finest, int mips);

/// Albedo is stored as its square root: that keeps dark greens apart, and is quick to undo.
inline vec4 encodeAlbedo(vec4 linear) {
    return {glm::sqrt(vec3(linear)), linear.a};
}

/// Maps values from -1 to 1 onto the range of a texel.
inline vec4 encodeSigned(vec4 value) {
    return 0.5F + 0.5F * value;
}

}  // namespace verdure
