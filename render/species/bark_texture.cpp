#include "render/species/bark_texture.hpp"

#include <algorithm>
#include <cmath>

#include "render/core/hash.hpp"
#include "render/species/canvas.hpp"

namespace verdure {
namespace {

using Field = Grid<float>;
constexpr int kLast = kMaterialTexels - 1;
constexpr float kTexelMetres = kBarkTileMetres / kMaterialTexels;

/// A whole number of features, so that the texture repeats.
ivec2 cellsOf(vec2 featureMetres) {
    return glm::clamp(ivec2(kBarkTileMetres / featureMetres + 0.5F), 1, kMaterialTexels / 2);
}

/// Value noise, eased along rows and then between them: an order faster than noise texel by texel.
void addOctave(Field& field, ivec2 cells, float amplitude, uint32_t seed) {
    const auto locate = [seed](int texel, int count) {
        const int shifted = (texel + static_cast<int>(seed & kLast)) * count;
        const float fraction = static_cast<float>(shifted % kMaterialTexels) / kMaterialTexels;
        return std::pair(shifted / kMaterialTexels % count, glm::smoothstep(0.0F, 1.0F, fraction));
    };
    Field rows({kMaterialTexels, cells.y});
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
            field.at(x, y) += glm::mix(rows.at(x, row), rows.at(x, next), ease);
    }
}

/// Repeats, and has a deviation of about 0.55.
Field noiseField(vec2 featureMetres, int octaves, uint32_t seed) {
    Field field(ivec2{kMaterialTexels});
    float amplitude = 1;
    for (int octave = 0; octave < octaves; ++octave) {
        addOctave(field, cellsOf(featureMetres), amplitude, hashOf(seed, octave));
        featureMetres /= 2.3F;
        amplitude *= 0.58F;
    }
    return field;
}

/// Cellular noise (Worley 1996) that repeats.
class Plates {
public:
    struct Sample {
        float inset;  ///< 0 on the crack between two plates, and about 1 in the middle of one.
        float own;    ///< In [-1, 1], the same all over a plate.
    };

    Plates(ivec2 cells, uint32_t seed) : cells_(cells), sites_(cells + 2) {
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
        float nearest = 9;
        float second = 9;
        float own = 0;
        for (int y = cell.y; y < cell.y + 3; ++y) {
            for (int x = cell.x; x < cell.x + 3; ++x) {
                const vec3& site = sites_.at(x, y);
                const float distance = square(site.x - point.x) + square(site.y - point.y);
                second = std::min(second, std::max(nearest, distance));
                own = distance < nearest ? site.z : own;
                nearest = std::min(nearest, distance);
            }
        }
        return {std::sqrt(second) - std::sqrt(nearest), own};
    }

private:
    ivec2 cells_;
    Grid<vec3> sites_;  ///< With a border of repeats.
};

struct Relief {
    Field heightMetres{ivec2(kMaterialTexels)};
    Grid<vec3> colour{ivec2(kMaterialTexels)};
};

Relief carve(const BarkRecipe& bark, uint32_t seed) {
    const Plates plates(cellsOf(bark.plateSize), seed);
    const float plate = std::min(bark.plateSize.x, bark.plateSize.y);
    const Field warp = noiseField(vec2(2.2F * plate), 4, hashOf(seed, 1));
    const Field grain = noiseField(0.11F * glm::sqrt(bark.plateSize), 3, hashOf(seed, 2));
    const Field patches = noiseField(bark.patchSize, 4, hashOf(seed, 3));
    const Field dashes = noiseField({0.035F, 0.005F}, 1, hashOf(seed, 4));
    const float patchLevel = 0.55F * std::log((1.001F - bark.patchCover) / (bark.patchCover + 0.001F)) / 1.7F;
    // Deep furrows shade themselves, and fresh bark in them is redder than the weathered ridges.
    const float ruggedness = saturate(bark.furrowDepth / 0.012F);
    const vec3 furrowColour =
        bark.colour * glm::mix(vec3(0.9F), vec3(0.3F, 0.24F, 0.2F), std::sqrt(ruggedness));

    Relief relief;
    for (int y = 0; y < kMaterialTexels; ++y) {
        for (int x = 0; x < kMaterialTexels; ++x) {
            const vec2 bend(warp.at(x, y), warp.at((x + 200) & kLast, (y + 300) & kLast));
            const Plates::Sample sample =
                plates.at((vec2(x, y) * kTexelMetres + 0.4F * plate * bend) / kBarkTileMetres);
            const float rough = grain.at(x, y);
            const float ridge = glm::smoothstep(-0.1F, 1.0F, sample.inset / bark.furrowWidth + 0.18F * rough);
            const float patch = saturate(0.5F + 5 * (patches.at(x, y) + 0.3F * rough - patchLevel));
            const float lenticel = bark.lenticels * saturate(6 * (dashes.at(x, y) - 0.62F));

            const float own = sample.own * ruggedness;
            vec3 colour =
                glm::mix(furrowColour, bark.colour * (1.0F + own * vec3(0.22F, 0.19F, 0.16F)), ridge);
            colour = glm::mix(colour, bark.patchColour, patch * glm::mix(1.0F, 0.8F * ridge, ruggedness));
            const float mottle = 1 + (0.16F + 0.2F * ruggedness) * rough + 0.1F * bend.y;
            relief.colour.at(x, y) = colour * mottle * (1 - 0.8F * lenticel);
            relief.heightMetres.at(x, y) =
                bark.furrowDepth * (ridge * (0.8F + 0.2F * sample.own) + 0.1F * rough) +
                0.0005F * (rough + lenticel + patch);
        }
    }
    return relief;
}

}  // namespace

PlantMaterial paintBark(const BarkRecipe& bark, uint32_t seed) {
    const Relief relief = carve(bark, seed);
    const Field& height = relief.heightMetres;
    Canvas canvas;
    for (int y = 0; y < kMaterialTexels; ++y) {
        for (int x = 0; x < kMaterialTexels; ++x) {
            const vec2 fall(height.at((x + kLast) & kLast, y) - height.at((x + 1) & kLast, y),
                            height.at(x, (y + kLast) & kLast) - height.at(x, (y + 1) & kLast));
            canvas.blend(x, y,
                         {relief.colour.at(x, y), glm::clamp(fall / (2 * kTexelMetres), -1.5F, 1.5F), 1});
        }
    }
    return canvas.finish(bark.colour);
}

}  // namespace verdure
