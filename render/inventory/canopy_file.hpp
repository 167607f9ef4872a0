// A raster of canopy heights as it comes: its unit, and the codes among its heights. See docs/trees.md.
#pragma once

#include "render/geo/raster/raster_file.hpp"
#include "render/inventory/settings.hpp"

namespace verdure {

/// Its values are metres, and its codes are 0. Where the layer gives no unit or codes, the file's reading has
/// those that its values show. Throws InputError, with the flag that mends it, if the heights cannot be in
/// the layer's unit.
std::unique_ptr<RasterFile> openCanopyFile(const CanopyLayer& layer);

}  // namespace verdure
