#pragma once

#include <filesystem>

#include "render/geo/raster/raster_file.hpp"

namespace verdure {

/// Copies the cells that a box touches into a GeoTIFF with overviews, with all their bands and just as they
/// are stored. The box is in the raster's CRS. Throws InputError if it touches none.
void copyWindow(const RasterFile& raster, const Box2& box, const std::filesystem::path& output);

}  // namespace verdure
