// Small rasters in memory, on a grid of longitude and latitude, and the files that are made of them.
#pragma once

#include <filesystem>

#include "render/core/grid.hpp"

class GDALDataset;

namespace verdure {

/// Its first row is its northmost, and its voids are NaN. Its longitudes may run past ±180.
struct LonLatRaster {
    Box2 bounds;
    Grid<float> cells;

    dvec2 cellDegrees() const { return bounds.size() / dvec2(cells.size()); }
    dvec2 centreOf(int x, int y) const {
        return dvec2(bounds.min.x, bounds.max.y) + dvec2(x + 0.5, -y - 0.5) * cellDegrees();
    }
    /// The centres of the cells lie at whole coordinates.
    dvec2 cellOf(dvec2 lonLat) const {
        return dvec2(lonLat.x - bounds.min.x, bounds.max.y - lonLat.y) / cellDegrees() - 0.5;
    }
    bool hasData() const;
};

/// What cells hold, which decides how they are resampled and stored.
enum class CellKind : uint8_t {
    Heights,  ///< They are interpolated smoothly, and stored as floats.
    Amounts,  ///< They are averaged, and stored as bytes.
    Classes,  ///< They are never blended, and are stored as bytes.
};

/// GDAL's name for the way to resample them.
const char* resamplingOf(CellKind kind);

/// Resamples a dataset onto the cells that it covers. Its longitudes are `eastDegrees` less than theirs.
void warpOnto(LonLatRaster& raster, GDALDataset& source, CellKind kind, double eastDegrees = 0);
/// The heights of `source`, on the grid of `model`.
Grid<float> heightsOnGridOf(const LonLatRaster& model, LonLatRaster source);
/// Interpolates across the voids from their edges. Throws std::runtime_error.
void fillVoids(LonLatRaster& raster);

/// Voids are written as `nodata`. Throws std::runtime_error.
void writeGeoTiff(const std::filesystem::path& path, LonLatRaster raster, CellKind kind, double nodata);

}  // namespace verdure
