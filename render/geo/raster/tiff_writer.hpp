#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "render/geo/crs.hpp"

namespace verdure {

/// The place of a pixel's top left corner is `origin` + column × `perColumn` + row × `perRow`.
struct TiffGrid {
    Crs crs;
    dvec2 origin;
    dvec2 perColumn;
    dvec2 perRow;
};

struct TiffPixels {
    enum class Sample : uint8_t { Byte, Word, Float };  ///< A word has 32 bits, and NaN is nodata.

    const void* interleaved;
    ivec2 size;
    int bands;  ///< The fourth is alpha.
    Sample sample;
    std::span<const u8vec4> palette;
};

std::string encodeTiff(const TiffPixels& pixels, const std::optional<TiffGrid>& georeference);

}  // namespace verdure
