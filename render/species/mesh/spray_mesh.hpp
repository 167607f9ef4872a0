#pragma once

#include <array>
#include <vector>

#include "render/species/growth/skeleton.hpp"

namespace verdure {

/// A card's corners are its base, right, tip and left. It has four vertices in a row, and two triangles.
constexpr std::array<vec2, 4> kCardCornerUv{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
constexpr std::array<uint32_t, 6> kCardIndices{0, 1, 2, 0, 2, 3};

/// What the cards of a part show.
struct SprayTexture {
    int material;
    int designs;
    float opacity;     ///< About how much light the middle of a card stops.
    bool joinsSprays;  ///< Whether the enlarged cards of the coarse levels show boughs.
};

/// A card for each spray, each showing one design of the texture.
PlantPart meshSprays(const std::vector<Spray>& sprays, const SprayTexture& texture,
                     const std::array<size_t, kMeshLevels>& triangles);

}  // namespace verdure
