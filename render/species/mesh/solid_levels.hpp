#pragma once

#include <array>
#include <vector>

#include "render/species/plant_model.hpp"

namespace verdure {

/// Stretches a solid part up or down from the ground, until its top is at that height.
void stretchToHeight(PlantPart& part, float heightMetres);

/// Fills the part's levels by collapsing edges, each level down to about its number of triangles.
void simplifySolid(PlantPart& part, std::vector<uint32_t> indices,
                   const std::array<size_t, kMeshLevels>& triangles);

}  // namespace verdure
