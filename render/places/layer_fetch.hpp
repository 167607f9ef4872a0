// Fetches the rasters of a place from their sources.
#pragma once

#include "render/core/deadline.hpp"
#include "render/geo/raster/lon_lat_raster.hpp"
#include "render/places/place_sources.hpp"

namespace verdure {

/// Squares round a place, from the finest to the widest. Each lies on whole cells of the widest.
using NestedRasters = std::vector<LonLatRaster>;

/// Fetches the levels side by side. Cells that no source has are void. Throws a SourceError that names the
/// source.
NestedRasters fetchLayer(const Place& place, std::span<const DetailLevel> levels, CellKind kind,
                         const Deadline& deadline);

}  // namespace verdure
