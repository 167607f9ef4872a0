// Where rasters hold water, for a ShoreField.
#pragma once

#include "render/scene/land/legend.hpp"
#include "render/scene/land/shore_field.hpp"

namespace verdure {

/// Cells with no class are water where `seaFloor`, if there is one, lies below zero.
WaterShares classWater(const GroundRaster& classes, const Legend& legend, const GroundRaster* seaFloor);

/// Where a DEM holds the surface of a sea or lake, and not its bed: dead flat, at or just under
/// `levelMetres`.
WaterShares flatWater(const RasterFile& dem, double levelMetres);

}  // namespace verdure
