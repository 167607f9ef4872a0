#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "render/core/math.hpp"

namespace verdure::test {

/// A north-up grid of square cells. The default is 1.92 km a side, in Montana.
struct RasterGrid {
    std::string crs = "EPSG:32612";  ///< Empty for a file that carries none.
    dvec2 southWest{500'000, 5'100'000};
    double cellSize = 30;  ///< In the CRS's units.
    ivec2 cells{64, 64};
    std::optional<double> nodata;

    Box2 bounds() const { return {southWest, southWest + cellSize * dvec2(cells)}; }
};

/// Writes a float32 GeoTIFF. `valueAt` takes the centre of a cell, in the grid's CRS.
void writeGeoTiff(const std::filesystem::path& path, const RasterGrid& grid,
                  const std::function<double(dvec2)>& valueAt);

}  // namespace verdure::test
