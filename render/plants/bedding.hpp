#pragma once

#include <vector>

#include "render/plants/quad_site.hpp"

namespace verdure {

/// Removes the loose things that would slide off the ground under them.
void dropFromCliffs(const Scene& scene, float steepestDegrees, std::vector<SitedPlant>& things);

/// Settles the blocks and the rubble among plants that have been set on the ground, so that no stone hangs in
/// the air. A patch of rubble that finds no rest is removed.
void bedIntoGround(const Scene& scene, std::vector<SitedPlant>& plants);

}  // namespace verdure
