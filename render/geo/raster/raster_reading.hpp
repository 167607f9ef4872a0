#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "render/core/math.hpp"

namespace verdure {

enum class RasterContent : uint8_t { Values, Classes, Heights, Photo };

/// Heights spread over a picture's red, green and blue.
enum class RgbEncoding : uint8_t { Terrarium, TerrainRgb };

/// How to read a raster, where the file does not say or says wrongly.
struct RasterReading {
    RasterContent content = RasterContent::Values;
    std::optional<int> band;  ///< From 1.
    std::optional<double> metresPerUnit;
    /// Values that are codes and no measurements, as stored or as decoded from colours. An empty list says
    /// that there are none, and no list that nobody has looked.
    std::optional<std::vector<double>> nodata;
    bool nodataIsZero = false;  ///< Whether those cells read as 0. If not, they are voids.
    bool keepsSpikes = false;   ///< Otherwise spikes among heights are voids.
    std::optional<RgbEncoding> encoding;
    std::optional<dvec2> blackAndWhiteMetres;  ///< Of a plain heightmap.
    std::optional<double> sizeMetres;          ///< Its longer side, in place of any georeference.
    std::optional<Box2> bounds;                ///< For a file with no georeference.
};

}  // namespace verdure
