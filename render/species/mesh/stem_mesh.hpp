#pragma once

#include <array>
#include <vector>

#include "render/species/growth/skeleton.hpp"

namespace verdure {

/// Prisms for the stems, as a part of Stems and one of Twigs (either is left out if empty). Each level
/// keeps the stems and bends that show most, within its number of triangles.
std::vector<PlantPart> meshStems(const std::vector<Stem>& stems, int material,
                                 const std::array<size_t, kMeshLevels>& triangles);

}  // namespace verdure
