// Which value of a raster of tree cover stands for full cover.
#pragma once

#include "render/core/json_reader.hpp"
#include "render/geo/raster/raster_file.hpp"

namespace verdure {

constexpr Limits kFullCoverValues{0.01, 65'535};

/// Cover rasters mark water, cloud and the like with codes above their scale.
ValidRange coverRange(double fullValue);

struct CoverScale {
    std::vector<double> fullValues;  ///< Those that could stand for full cover. One is a clear reading.
    float highest;                   ///< The highest of the values that are not codes.
};

CoverScale likelyCoverScale(const RasterFile& cover);

/// 100, unless the values are clearly on another scale. Version 0.1.0 wrote "percent" for any raster that
/// passed 1.
double fullValueOfPercent(const std::filesystem::path& cover);

}  // namespace verdure
