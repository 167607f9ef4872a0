// The species that a scene's parts name, as one list.
#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// Those of the forest, its snags, placed plants, the inventory and the forest floor, in that order.
void loadAllSpecies(Scene& scene);

}  // namespace verdure
