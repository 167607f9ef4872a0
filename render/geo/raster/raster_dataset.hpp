// Opens a raster file, or a folder of tiles as one mosaic.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "render/core/grid.hpp"
#include "render/geo/raster/raster_reading.hpp"

class GDALDataset;

namespace verdure {

/// It has at least one band. Faults are InputErrors that name the path.
std::unique_ptr<GDALDataset> openRasterDataset(const std::filesystem::path& path,
                                               const RasterReading& reading);

/// One band, with no georeference.
std::unique_ptr<GDALDataset> datasetInMemory(Grid<float> values);

/// Changes with any of its files, a mosaic's tiles included. Small files count by their content, so that a
/// copy has the same stamp, and large ones by their size and time.
std::string fileStamps(GDALDataset& dataset);

}  // namespace verdure
