#pragma once

#include "render/plants/plant.hpp"
#include "render/scene/scene.hpp"
#include "render/terrain/quad.hpp"

namespace verdure {

/// The single trees of the scene's inventory on a quad, as they are drawn, but not yet set on the ground.
/// They are of the forest's layer, so that they fade and change level as its trees do.
std::vector<Plant> listedPlantsIn(const Scene& scene, const Quad& quad);

}  // namespace verdure
