// Cuts a raster out of tiles that lie on a server, or in a folder.
#pragma once

#include <string>

#include "render/core/deadline.hpp"
#include "render/geo/raster/lon_lat_raster.hpp"

namespace verdure {

/// GeoTIFFs that lie on one side of the date line.
struct TileSet {
    std::vector<std::string> names;  ///< Paths or URLs. Those that are absent leave their cells alone.
    CellKind kind;
    double nodata;
    double eastDegrees = 0;  ///< It is added to their longitudes to give those of the raster.
};

/// Reads only the part that the raster covers, from the coarsest overviews that are fine enough. Throws
/// SourceError if a tile cannot be read, or once the deadline has passed.
void warpTilesOnto(LonLatRaster& raster, const TileSet& tiles, const Deadline& deadline);

}  // namespace verdure
