// Where rasters hold water, for a ShoreField.
#pragma once

#include "render/scene/legend.hpp"
#include "render/scene/shore_field.hpp"

namespace verdure {

WaterShares classWater(const RasterFile& classes, const Legend& legend);

/// Where a DEM holds the surface of a sea or lake, and not its bed: dead flat, at or just under
/// `levelMetres`.
WaterShares flatWater(const RasterFile& dem, double levelMetres);

}  // namespace verdure
