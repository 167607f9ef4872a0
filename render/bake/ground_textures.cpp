#include "render/bake/ground_textures.hpp"

#include "render/bake/mip_chain.hpp"
#include "render/core/hash.hpp"
#include "render/core/noise.hpp"

namespace verdure {
namespace {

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

/// Gives a mean of 0 and the deviation asked for.
Channel standardised(Channel channel, float deviation) {
    dvec2 sums(0);
    for (const double value : channel.values()) sums += dvec2(value, value * value);
    const vec2 means = sums / static_cast<double>(channel.values().size());
    const float scale = deviation / std::sqrt(means.y - square(means.x));
    for (float& value : channel.values()) value = (value - means.x) * scale;
    return channel;
}

std::vector<u8vec4> interleave(const std::array<Channel, 4>& channels) {
    WeightedGrid grid{Grid<vec4>(ivec2(kSide)), Channel(ivec2(kSide), 1)};
    for (size_t index = 0; index < grid.weights.values().size(); ++index) {
        for (int channel = 0; channel < 4; ++channel)
            grid.sums.values()[index][channel] = channels[channel].values()[index];
    }
    return meanMips(grid, kGroundMips, encodeSigned);
}

/// Each octave is shifted, so that their lattices' zeros do not line up.
Channel fractal(uint32_t seed, int firstPeriod, float gain) {
    return standardised(
        tabulate([&](ivec2 texel) {
            float sum = 0;
            float amplitude = 1;
            for (int period = firstPeriod; period <= kSide / 3; period = 2 * period + 1, amplitude *= gain) {
                sum +=
                    amplitude * perlin(dvec2(texel) * (static_cast<double>(period) / kSide) + 0.37 * period,
                                       seed + period, ivec2(period));
            }
            return sum;
        }),
        0.25F);
}

struct Block {
    float height;
    float shade;
};

/// Cells (Worley 1996), each a tilted facet that falls away into the joints around it.
Block blockAt(vec2 texel, int cells, uint32_t seed) {
    const vec2 point = texel * static_cast<float>(cells) / float{kSide};
    vec2 distances(9);
    Block block{};
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
        const ivec2 cell = ivec2(glm::floor(point)) + ivec2(neighbour % 3, neighbour / 3) - 1;
        const uint32_t hash = hashOf(seed, (cell.x + cells) % cells, (cell.y + cells) % cells);
        const vec4 draws = vec4(uvec4(hash, hash >> 8, hash >> 16, hash >> 24) & 255U) / 255.0F;
        const vec2 offset = point - vec2(cell) - vec2(draws);
        const float distance = glm::length(offset);
        if (distance < distances.x)
            block = {glm::dot(offset, vec2(draws.z, draws.w) - 0.5F), unitFloat(mixBits(hash))};
        distances = {std::min(distances.x, distance), glm::clamp(distance, distances.x, distances.y)};
    }
    const float joint = glm::smoothstep(0.0F, 0.3F, distances.y - distances.x);
    return {(0.25F + 1.6F * block.height) * joint / static_cast<float>(cells), block.shade};
}

struct Strokes {
    int count;
    vec2 lengthTexels;
    float radiusTexels;
    float curl;
};

/// Later strokes lie on top, and so are brighter.
void paintStrokes(Channel& channel, const Strokes& strokes, uint32_t seed) {
    Random random(seed);
    const int reach = static_cast<int>(strokes.radiusTexels);
    for (int stroke = 0; stroke < strokes.count; ++stroke) {
        vec2 at = float{kSide} * vec2{random.unit(), random.unit()};
        float heading = random.between(0, 2 * kPiF);
        const float turn = strokes.curl * random.bell();
        const float brightness =
            random.between(0.5F, 1) * (0.2F + static_cast<float>(stroke) / static_cast<float>(strokes.count));
        const auto length = static_cast<int>(random.between(strokes.lengthTexels.x, strokes.lengthTexels.y));
        for (int step = 0; step < length; ++step, heading += turn) {
            at += vec2(std::cos(heading), std::sin(heading));
            for (int y = -reach; y <= reach; ++y) {
                for (int x = -reach; x <= reach; ++x) {
                    if (glm::length(vec2(x, y)) <= strokes.radiusTexels)
                        wrapped(channel, ivec2(at + float{kSide}) + ivec2(x, y)) = brightness;
                }
            }
        }
    }
}

Channel painted(std::initializer_list<Strokes> layers, uint32_t seed) {
    Channel channel(ivec2(kSide), 0);
    for (const Strokes& strokes : layers) paintStrokes(channel, strokes, ++seed);
    return standardised(channel, 0.4F);
}

}  // namespace

std::vector<u8vec4> makeNoiseTexture() {
    return interleave(
        {fractal(100, 5, 0.78F), fractal(400, 5, 0.78F), fractal(700, 9, 0.85F), fractal(1000, 9, 0.5F)});
}

std::vector<u8vec4> makeRockTexture() {
    const Channel warp = fractal(1300, 5, 0.62F);
    Channel shade{ivec2(kSide)};
    const Channel height = tabulate([&](ivec2 texel) {
        const vec2 point = vec2(texel) + 26.0F * vec2(wrapped(warp, texel), wrapped(warp, texel + kSide / 2));
        const Block large = blockAt(point, 11, 1);
        const Block small = blockAt(point, 37, 2);
        wrapped(shade, texel) = large.shade + small.shade;
        return large.height + 0.8F * small.height + 0.06F * wrapped(warp, {texel.y, texel.x});
    });
    const auto slope = [&](ivec2 step) {
        return standardised(tabulate([&](ivec2 texel) {
                                return wrapped(height, texel + step) - wrapped(height, texel - step);
                            }),
                            0.3F);
    };
    return interleave({slope({1, 0}), slope({0, 1}), standardised(height, 0.3F), standardised(shade, 0.3F)});
}

std::vector<u8vec4> makeSwardTexture() {
    Channel stones(ivec2(kSide), 0);
    paintStrokes(stones, {900, {1, 4}, 1.8F, 0.3F}, 7);
    paintStrokes(stones, {60, {2, 9}, 4.5F, 0.3F}, 8);
    return interleave(
        {painted({{26000, {8, 30}, 0, 0.025F}, {1500, {6, 22}, 1, 0.04F}}, 10),
         painted({{30000, {4, 12}, 0, 0.01F}, {1400, {2, 6}, 2.3F, 0.2F}, {70, {25, 110}, 1, 0.008F}}, 20),
         tabulate([&](ivec2 texel) { return wrapped(stones, texel) - 0.6F; }),
         tabulate([&](ivec2 texel) { return wrapped(stones, texel) > 0 ? 1.0F : -1.0F; })});
}

}  // namespace verdure
