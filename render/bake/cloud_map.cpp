#include "render/bake/cloud_map.hpp"

#include <algorithm>
#include <array>

#include "render/bake/deviations.hpp"
#include "render/bake/ground_textures.hpp"
#include "render/bake/mip_chain.hpp"
#include "render/core/hash.hpp"
#include "render/core/noise.hpp"

namespace verdure {
namespace {

constexpr int kSide = gpu::kGroundTexels;

/// Places run from 0 to 1 across the map. The first octave has so many `cells` along each axis.
float fractal(dvec2 place, uint32_t seed, ivec2 cells, int octaves, float gain) {
    float sum = 0;
    float amplitude = 1;
    for (int octave = 0; octave < octaves; ++octave, cells = 2 * cells + 1, amplitude *= gain)
        sum += amplitude * perlin(place * dvec2(cells) + 0.37 * cells.x, seed + octave, cells);
    return sum;
}

/// The distance, in cells, to the nearest of one point per cell (Worley 1996).
float toNearestPoint(dvec2 place, uint32_t seed, ivec2 cells) {
    const vec2 point = (place + 1.0) * dvec2(cells);
    float least = 9;
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
        const ivec2 cell = ivec2(point) + ivec2(neighbour % 3, neighbour / 3) - 1;
        const uint32_t hash = hashOf(seed, cell.x % cells.x, cell.y % cells.y);
        const vec2 offset = point - vec2(cell) - vec2(hash & 0xffffU, hash >> 16) / 65536.0F;
        least = std::min(least, glm::dot(offset, offset));
    }
    return std::sqrt(least);
}

/// Thermals are spaced apart, so heaps are rounder and more separate than a fractal's islands.
float heaps(dvec2 place) {
    return fractal(place, 10, ivec2(11), 4, 0.55F) - toNearestPoint(place, 20, ivec2(15)) -
           0.45F * toNearestPoint(place, 21, ivec2(37));
}

/// Waves in the wind line the cells up in rows.
float cells(dvec2 place, dvec2 bend) {
    return 0.4F * fractal(place + 0.02 * bend, 30, {37, 9}, 3, 0.7F) -
           toNearestPoint(place + 0.012 * bend, 40, {83, 67});
}

float fibres(dvec2 place, dvec2 bend) {
    return fractal(place + bend * dvec2(0.08, 0.075), 50, {2, 13}, 4, 0.72F);
}

}  // namespace

std::vector<u8vec4> makeCloudMap() {
    std::array<std::vector<float>, 4> channels;
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            const dvec2 place = dvec2(x, y) / double{kSide};
            const dvec2 bend(fractal(place, 60, ivec2(5), 2, 0.5F), fractal(place, 70, ivec2(3), 4, 0.36F));
            channels[0].push_back(heaps(place));
            channels[1].push_back(cells(place, bend));
            channels[2].push_back(fibres(place, bend));
            channels[3].push_back(fractal(place, 80, ivec2(4), 4, 0.5F));
        }
    }
    WeightedGrid grid{Grid<vec4>(ivec2(kSide)), Grid<float>(ivec2(kSide), 1)};
    for (int channel = 0; channel < 4; ++channel) {
        standardise(channels[channel]);
        for (size_t index = 0; index < channels[channel].size(); ++index)
            grid.sums.values()[index][channel] = channels[channel][index] / 4;
    }
    return meanMips(grid, kGroundMips, encodeSigned);
}

}  // namespace verdure
