// Fills in from a scene's region whatever its file leaves open. See docs/regions.md.
#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// Gives a scene whose rasters are open its regions and its grass.
void adoptRegion(Scene& scene);

/// Once its land cover is open too, gives it its flora.
void plantRegion(Scene& scene);

/// Once its own trees are known, gives it its tree line and its snow line.
void settleLines(Scene& scene);

}  // namespace verdure
