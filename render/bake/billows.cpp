#include "render/bake/billows.hpp"

#include <algorithm>
#include <numeric>

#include "render/core/hash.hpp"
#include "render/core/math.hpp"

namespace verdure {
namespace {

using glm::ivec3;

constexpr int kSide = kBillowTexels;
constexpr size_t kTexels = size_t{kSide} * kSide * kSide;

ivec3 cellOf(int index, int side) {
    return {index % side, index / side % side, index / (side * side)};
}

/// The squared distance, in cells and up to 1, to the nearest of one point per cell (Worley 1996).
std::vector<float> nearestPoints(int cells) {
    std::vector<float> nearest(kTexels, 1);
    const float cellTexels = float{kSide} / static_cast<float>(cells);
    const int across = 2 * static_cast<int>(cellTexels) + 2;
    Random random(hashOf(0xb111, cells));
    for (int cell = 0; cell < cells * cells * cells; ++cell) {
        const vec3 point =
            cellTexels * (vec3(cellOf(cell, cells)) + vec3{random.unit(), random.unit(), random.unit()});
        for (int index = 0; index < across * across * across; ++index) {
            const ivec3 texel = ivec3(point) - across / 2 + 1 + cellOf(index, across);
            const vec3 offset = (vec3(texel) - point) / cellTexels;
            const ivec3 wrapped = texel & (kSide - 1);
            float& least = nearest[(wrapped.z * kSide + wrapped.y) * kSide + wrapped.x];
            least = std::min(least, glm::dot(offset, offset));
        }
    }
    return nearest;
}

}  // namespace

std::vector<uint8_t> makeBillows() {
    std::vector<float> depths(kTexels, 0);
    for (const auto& [cells, weight] : {std::pair(4, 0.7F), std::pair(9, 0.36F), std::pair(19, 0.17F)}) {
        const std::vector<float> octave = nearestPoints(cells);
        for (size_t index = 0; index < kTexels; ++index) depths[index] += weight * octave[index];
    }
    const auto mean = static_cast<float>(std::accumulate(depths.begin(), depths.end(), 0.0) / kTexels);
    std::vector<uint8_t> texels(kTexels);
    std::transform(depths.begin(), depths.end(), texels.begin(), [&](float depth) {
        return static_cast<uint8_t>(std::lround(255 * saturate(0.5F + mean - depth)));
    });
    return texels;
}

}  // namespace verdure
