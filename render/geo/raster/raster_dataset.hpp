// Opens a raster file, or a folder of tiles as one mosaic.
#pragma once

#include <filesystem>
#include <memory>

#include "render/core/grid.hpp"
#include "render/geo/raster/raster_reading.hpp"

class GDALDataset;

namespace verdure {

/// It has at least one band. Faults are InputErrors that name the path.
std::unique_ptr<GDALDataset> openRasterDataset(const std::filesystem::path& path,
                                               const RasterReading& reading);

/// It reads only the header. A pixel of more than four bands counts for more than one.
double rasterPixelsIn(const std::filesystem::path& path);

/// One band, with no georeference.
std::unique_ptr<GDALDataset> datasetInMemory(Grid<float> values);

}  // namespace verdure
