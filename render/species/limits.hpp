#pragma once

#include <array>
#include <cstddef>

#include "render/species/plant_model.hpp"

namespace verdure {

/// The most triangles at each mesh level of a generated plant. Imported ones aim at all but the first.
constexpr std::array<size_t, kMeshLevels> kLevelTriangles{24'000, 10'000, 4'000, 1'600, 700};

/// The most that a vertex's colour may multiply an albedo by.
constexpr float kBrightestTint = 4;

/// The most triangles in a model file, or that a species file may imply before it is thinned.
constexpr size_t kMaxPlantTriangles = 500'000;

}  // namespace verdure
