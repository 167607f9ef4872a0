#pragma once

#include "render/geo/raster/raster_file.hpp"
#include "render/inventory/settings.hpp"

namespace verdure {

/// Its values are metres. Throws InputError, with the flag that mends it, if the heights cannot be in the
/// layer's unit.
std::unique_ptr<RasterFile> openCanopyFile(const CanopyLayer& layer);

}  // namespace verdure
