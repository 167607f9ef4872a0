#pragma once

#include <filesystem>
#include <string>

#include "render/geo/raster/raster_reading.hpp"

namespace verdure {

/// The text of a VRT that joins the tiles in a folder; empty if it holds none. Throws InputError if they do
/// not fit together.
std::string mosaicOfFolder(const std::filesystem::path& folder, const RasterReading& reading);

}  // namespace verdure
