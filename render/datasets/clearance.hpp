// Where there is room for a camera among the plants.
#pragma once

#include "render/plants/plant_producer.hpp"

namespace verdure {

/// The trees that stand within so many metres of a point of the ground space.
std::vector<PlantStance> treesNear(const Placement& placement, dvec2 ground, double metres);

/// Whether a point lies outside every crown, trunk, shrub and boulder, with some room to spare. The z of
/// `place` is in metres above the sea.
bool isClearOfPlants(const Placement& placement, const dvec3& place);

}  // namespace verdure
