#pragma once

#include <span>

#include "render/geo/raster/lon_lat_raster.hpp"

namespace verdure {

/// Writes a VRT that lays GeoTIFFs of its own folder over one another. The first is the widest, and the last
/// is the finest and lies on top. Throws std::runtime_error.
void writeStack(const std::filesystem::path& path, std::span<const std::filesystem::path> files,
                CellKind kind);

}  // namespace verdure
