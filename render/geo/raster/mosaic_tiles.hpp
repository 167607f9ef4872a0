// The tiles of a mosaic, before they are joined.
#pragma once

#include <array>
#include <filesystem>
#include <span>

#include "render/core/math.hpp"

namespace verdure {

struct MosaicTile {
    /// Throws InputError if it is no raster.
    explicit MosaicTile(std::filesystem::path file);

    bool isSouthUp() const { return placed && transform[5] > 0; }
    Box2 bounds() const;

    std::filesystem::path path;
    ivec2 size{0};
    std::array<double, 6> transform{};  ///< GDAL's geotransform.
    bool placed = false;                ///< Whether it has one.
};

/// Throws InputError, naming both, if two tiles hold different things for the same ground. That happens when
/// a folder holds a DEM together with its hillshade or its slopes.
void checkTilesAgree(std::span<const MosaicTile> tiles);

}  // namespace verdure
