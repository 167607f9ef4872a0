// A DEM as it comes: the keys that say how to read it, and what its heights give away. See docs/gis.md.
#pragma once

#include "render/core/json_reader.hpp"
#include "render/geo/raster/raster_file.hpp"
#include "render/scene/scene_file.hpp"

namespace verdure {

constexpr Limits kHeightRangeMetres{-11'000, 9000};

const std::vector<std::string>& heightUnitNames();
/// In the order of RgbEncoding.
const std::vector<std::string>& rgbEncodingNames();

/// From an `elevation` object that has a `file`.
RasterElevation readRasterElevation(const JsonReader& elevation);

/// Throws InputError, with the flag that mends it, for heights that cannot be metres.
std::unique_ptr<RasterFile> openDem(const std::filesystem::path& path, const RasterReading& reading);

/// A lowest height, of 0 or less, that lies far below all the others: a nodata that the file does not
/// declare.
std::optional<float> likelyNodata(const RasterFile& dem);

}  // namespace verdure
