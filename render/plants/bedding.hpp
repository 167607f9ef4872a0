#pragma once

#include <vector>

#include "render/plants/quad_site.hpp"
#include "render/species/recipe.hpp"

namespace verdure {

/// Settles things of one habit that have been set on the ground, so that no stone hangs in the air. Those
/// that would slide off ground of `steepestDegrees` or more are removed, and so is rubble that finds no rest.
void bedIntoGround(const Scene& scene, Habit habit, float steepestDegrees, std::vector<SitedPlant>& things);

}  // namespace verdure
