// A DEM as it comes: the keys that say how to read it, and what its heights give away. See docs/gis.md.
#pragma once

#include "render/core/json_reader.hpp"
#include "render/geo/raster/raster_file.hpp"
#include "render/scene/scene_file.hpp"

namespace verdure {

constexpr Limits kHeightRangeMetres{-11'000, 9000};

const std::vector<std::string>& heightUnitNames();
/// The names are in the order of RgbEncoding.
const std::vector<std::string>& rgbEncodingNames();

/// Reads an `elevation` object that has a `file`.
RasterElevation readRasterElevation(const JsonReader& elevation);

/// Throws InputError, with the flag that mends it, for heights that cannot be metres. A reading that lists no
/// nodata gets the likely ones.
std::unique_ptr<RasterFile> openDem(const std::filesystem::path& path, RasterReading reading,
                                    std::optional<double> waterLevelMetres);

/// The stored values that mark voids, though the file does not declare them: heights of 0 or less that lie
/// far below all the others. Those at the water's level are its surface.
std::vector<double> likelyNodata(const RasterFile& dem, std::optional<double> waterLevelMetres);

}  // namespace verdure
