#include "render/species/paint/bark_texture.hpp"

#include <algorithm>
#include <cmath>

#include "render/core/hash.hpp"
#include "render/core/noise.hpp"
#include "render/species/paint/canvas.hpp"

namespace verdure {
namespace {

using NoiseMap = Grid<float>;
constexpr int kLast = kMaterialTexels - 1;
constexpr float kTexelMetres = kBarkRepeatMetres / kMaterialTexels;

/// A whole number of features, so that the texture repeats.
ivec2 cellsOf(vec2 featureMetres) {
    return glm::clamp(ivec2(kBarkRepeatMetres / featureMetres + 0.5F), 1, kMaterialTexels / 2);
}

/// Value noise, eased along rows and then between them: an order faster than noise texel by texel.
void addOctave(NoiseMap& map, ivec2 cells, float amplitude, uint32_t seed) {
    const auto locate = [seed](int texel, int count) {
        const int shifted = (texel + static_cast<int>(seed & kLast)) * count;
        const float fraction = static_cast<float>(shifted % kMaterialTexels) / kMaterialTexels;
        return std::pair(shifted / kMaterialTexels % count, glm::smoothstep(0.0F, 1.0F, fraction));
    };
    NoiseMap rows({kMaterialTexels, cells.y});
    for (int x = 0; x < kMaterialTexels; ++x) {
        const auto [cell, ease] = locate(x, cells.x);
        const int next = (cell + 1) % cells.x;
        for (int row = 0; row < cells.y; ++row) {
            const float value =
                glm::mix(unitFloat(hashOf(seed, row, cell)), unitFloat(hashOf(seed, row, next)), ease);
            rows.at(x, row) = amplitude * (2 * value - 1);
        }
    }
    for (int y = 0; y < kMaterialTexels; ++y) {
        const auto [row, ease] = locate(y, cells.y);
        const int next = (row + 1) % cells.y;
        for (int x = 0; x < kMaterialTexels; ++x)
            map.at(x, y) += glm::mix(rows.at(x, row), rows.at(x, next), ease);
    }
}

/// Repeats, and has a deviation of about 0.55.
NoiseMap noiseMap(vec2 featureMetres, int octaves, uint32_t seed) {
    NoiseMap map(ivec2{kMaterialTexels});
    float amplitude = 1;
    for (int octave = 0; octave < octaves; ++octave) {
        addOctave(map, cellsOf(featureMetres), amplitude, hashOf(seed, octave));
        featureMetres /= 2.3F;
        amplitude *= 0.58F;
    }
    return map;
}

/// Cellular noise (Worley 1996) that repeats.
class Plates {
public:
    struct Sample {
        float inset;  ///< 0 on the crack between two plates, and about 1 in the middle of one.
        float own;    ///< In [-1, 1], the same all over a plate.
    };

    Plates(ivec2 cells, uint32_t seed)
        : cells_(cells),
          stretch_(vec2(cells) / static_cast<float>(std::max(cells.x, cells.y))),
          sites_(cells + 2) {
        for (int y = -1; y <= cells.y; ++y) {
            for (int x = -1; x <= cells.x; ++x) {
                Random random(hashOf(seed, (x + cells.x) % cells.x, (y + cells.y) % cells.y));
                sites_.at(x + 1, y + 1) =
                    vec3(x, y, 0) + vec3{random.unit(), random.unit(), random.between(-1, 1)};
            }
        }
    }

    Sample at(vec2 uv) const {
        // Adding a whole number makes truncation round down.
        const vec2 point = (uv + 4.0F - vec2(ivec2(uv + 4.0F))) * vec2(cells_);
        const ivec2 cell = glm::min(ivec2(point), cells_ - 1);
        std::array<const vec3*, 9> near{};
        std::array<float, 9> distances{};
        size_t nearest = 0;
        for (size_t index = 0; index < near.size(); ++index) {
            near[index] =
                &sites_.at(cell.x + static_cast<int>(index % 3), cell.y + static_cast<int>(index / 3));
            distances[index] = square(near[index]->x - point.x) + square(near[index]->y - point.y);
            nearest = distances[index] < distances[nearest] ? index : nearest;
        }
        // The distance to the nearest bisector, measured on the bark, so that the cracks across a long plate
        // are no wider than those beside it.
        float inset = 4;
        for (size_t index = 0; index < near.size(); ++index) {
            const vec2 apart = (vec2(*near[index]) - vec2(*near[nearest])) * stretch_;
            const float squared =
                square(distances[index] - distances[nearest]) / (glm::dot(apart, apart) + 1e-9F);
            inset = std::min(inset, index == nearest ? inset : squared);
        }
        return {std::sqrt(inset), near[nearest]->z};
    }

private:
    ivec2 cells_;
    vec2 stretch_;
    Grid<vec3> sites_;  ///< With a border of repeats.
};

/// What bark is made of at one texel, each about within [-1, 1] or [0, 1].
struct Layers {
    Plates::Sample plate;
    float flakes;
    float grain;
    float grit;
    float stain;
    float patch;
    float lenticel;
};

/// The colour, and the height in metres.
vec4 barkTexel(const BarkRecipe& bark, const Layers& layers) {
    const float ruggedness = std::sqrt(saturate(bark.furrowDepth / 0.012F));
    const float ridge = glm::smoothstep(
        -0.15F, 1.0F, layers.plate.inset / bark.furrowWidth + 0.2F * (layers.grain + layers.stain));
    // Old bark sheds in thin flakes, which leaves steps across each plate.
    const int layer = static_cast<int>(2 * layers.flakes + 0.4F * layers.grain + 3 * layers.plate.own + 20);
    const float flake = 2 * unitFloat(mixBits(layer)) - 1;
    const float tone = ruggedness * (0.75F * layers.plate.own + 0.6F * flake);
    // Deep furrows shade themselves, and fresh bark in them is redder than the weathered ridges.
    const vec3 furrow = glm::mix(vec3(0.95F), vec3(0.27F, 0.21F, 0.17F), ruggedness);
    vec3 colour = bark.colour * glm::mix(furrow, 1.0F + tone * vec3(0.27F, 0.29F, 0.31F), ridge);
    colour = glm::mix(colour, bark.patchColour, layers.patch * glm::mix(1.0F, 0.75F * ridge, ruggedness));
    colour *= 1 + 0.2F * layers.grain + (0.08F + 0.1F * ruggedness) * layers.grit + 0.14F * layers.stain;
    // The crests weather paler than the flanks.
    const float crest = std::min(layers.plate.inset, 1.0F);
    colour *= 1 + 0.55F * ruggedness * crest;
    const float height =
        bark.furrowDepth * (ridge * (0.55F + 0.2F * layers.plate.own) + 0.35F * crest) +
        0.0014F * ruggedness * static_cast<float>(layer) +
        0.0005F * (1.5F * layers.grain + 0.5F * layers.grit + layers.lenticel + layers.patch);
    return {colour * (1 - 0.8F * layers.lenticel), height};
}

Grid<vec4> carve(const BarkRecipe& bark, uint32_t seed) {
    const Plates plates(cellsOf(bark.plateSize), seed);
    const float plate = std::min(bark.plateSize.x, bark.plateSize.y);
    const NoiseMap warp = noiseMap(vec2(1.7F * plate), 4, hashOf(seed, 1));
    const NoiseMap flakes = noiseMap({0.6F * plate, 0.8F * plate}, 2, hashOf(seed, 6));
    const NoiseMap grain = noiseMap(0.1F * glm::sqrt(bark.plateSize), 3, hashOf(seed, 2));
    const NoiseMap patches = noiseMap(bark.patchSize, 4, hashOf(seed, 3));
    const NoiseMap dashes = noiseMap({0.035F, 0.005F}, 1, hashOf(seed, 4));
    const NoiseMap grit = noiseMap(vec2(0.0035F), 1, hashOf(seed, 5));
    const float patchLevel = 0.6F * normalQuantile(1 - bark.patchCover);

    Grid<vec4> carved(ivec2{kMaterialTexels});
    for (int y = 0; y < kMaterialTexels; ++y) {
        for (int x = 0; x < kMaterialTexels; ++x) {
            const vec2 bend(warp.at(x, y), warp.at((x + 200) & kLast, (y + 300) & kLast));
            const float patch = patches.at(x, y) + 0.4F * grain.at(x, y) + 0.3F * grit.at(x, y);
            carved.at(x, y) = barkTexel(
                bark,
                {.plate = plates.at((vec2(x, y) * kTexelMetres + 0.27F * plate * bend) / kBarkRepeatMetres),
                 .flakes = flakes.at(x, y),
                 .grain = grain.at(x, y),
                 .grit = grit.at(x, y),
                 .stain = bend.y,
                 .patch = saturate(0.5F + 2.5F * (patch - patchLevel)),
                 .lenticel = bark.lenticels * saturate(6 * (dashes.at(x, y) - 0.62F))});
        }
    }
    return carved;
}

}  // namespace

PlantMaterial paintBark(const BarkRecipe& bark, uint32_t seed) {
    const Grid<vec4> carved = carve(bark, seed);
    const auto height = [&](int x, int y) { return carved.at(x & kLast, y & kLast).w; };
    Canvas canvas;
    for (int y = 0; y < kMaterialTexels; ++y) {
        for (int x = 0; x < kMaterialTexels; ++x) {
            const vec2 fall(height(x - 1, y) - height(x + 1, y), height(x, y - 1) - height(x, y + 1));
            canvas.blend(x, y, {carved.at(x, y), glm::clamp(fall / (2 * kTexelMetres), -1.3F, 1.3F), 1});
        }
    }
    return canvas.finish(bark.colour);
}

}  // namespace verdure
