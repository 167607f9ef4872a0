#include "render/bake/billows.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "render/bake/deviations.hpp"
#include "render/core/hash.hpp"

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

/// Random values at the corners of cells, smoothly blended along one axis after another.
std::vector<float> smoothValues(int cells, uint32_t seed) {
    std::vector<float> values(static_cast<size_t>(cells) * cells * cells);
    Random random(hashOf(seed, cells));
    for (float& value : values) value = random.bell();
    for (int axis = 0; axis < 3; ++axis) {
        // The slowest axis is widened and becomes the fastest, so three turns restore the order.
        const size_t rows = values.size() / cells;
        std::vector<float> widened(rows * kSide);
        for (int texel = 0; texel < kSide; ++texel) {
            const float place = static_cast<float>(texel * cells) / kSide + 0.37F;
            const auto first = static_cast<size_t>(place);
            const float share = glm::smoothstep(0.0F, 1.0F, glm::fract(place));
            for (size_t row = 0; row < rows; ++row) {
                widened[row * kSide + texel] = glm::mix(values[first % cells * rows + row],
                                                        values[(first + 1) % cells * rows + row], share);
            }
        }
        values = std::move(widened);
    }
    return values;
}

/// Sums octaves, each of so many cells and with a weight, and gives the sum unit deviation.
template <typename Octave>
std::vector<float> summed(std::initializer_list<std::pair<int, float>> octaves, Octave make) {
    std::vector<float> sums(kTexels, 0);
    for (const auto& [cells, weight] : octaves) {
        const std::vector<float> octave = make(cells);
        for (size_t index = 0; index < kTexels; ++index) sums[index] += weight * octave[index];
    }
    standardise(sums);
    return sums;
}

}  // namespace

std::vector<u8vec4> makeBillows() {
    const auto smooth = [](uint32_t seed) { return [seed](int cells) { return smoothValues(cells, seed); }; };
    const std::array channels{summed({{4, -0.7F}, {9, -0.4F}, {19, -0.2F}}, nearestPoints),
                              summed({{4, 0.9F}, {7, 0.8F}, {15, 0.6F}, {29, 0.45F}}, smooth(1)),
                              summed({{7, 1.0F}, {17, 0.4F}}, smooth(2)),
                              summed({{7, 1.0F}, {17, 0.4F}}, smooth(3))};
    std::vector<u8vec4> texels(kTexels);
    for (size_t index = 0; index < kTexels; ++index) {
        const vec4 deviations(channels[0][index], channels[1][index], channels[2][index], channels[3][index]);
        texels[index] = glm::round(255.0F * glm::clamp(0.5F + deviations / 6.0F, 0.0F, 1.0F));
    }
    return texels;
}

}  // namespace verdure
