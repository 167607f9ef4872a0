#pragma once

#include "render/core/grid_parts.hpp"
#include "render/scene/land/lake_finder.hpp"

namespace verdure {

/// Gives levels to `rivers`, which are the wet cells that have none in `levels`. A river takes the height of
/// its lower bank, and is cut through any hump that the DEM puts in its way.
void levelRivers(const WaterGrid& water, const GridCells& rivers, Grid<float>& levels);

}  // namespace verdure
