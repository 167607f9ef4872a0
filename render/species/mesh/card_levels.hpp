// Coarser levels of foliage: fewer cards, enlarged until they hide as much as all of them did.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "render/species/plant_model.hpp"

namespace verdure {

/// Connected triangles that share one anchor, and stay or go together.
struct Card {
    std::vector<uint32_t> indices;
};

/// The share of light that a card stops at a texture coordinate.
using Opacity = std::function<float(vec2 uv)>;

/// Fills the part's levels. Each keeps an even spread of the last one's cards, within its triangles.
void thinCards(PlantPart& part, const std::vector<Card>& cards,
               const std::array<size_t, kMeshLevels>& triangles, const Opacity& opacity);

}  // namespace verdure
