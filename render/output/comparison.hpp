#pragma once

#include "render/geo/raster/picture_reader.hpp"

namespace verdure {

/// Two pixels are as far apart as their furthest channel. Colours count by their opacity.
struct Comparison {
    size_t pixelsOver = 0;  ///< Those further apart than the tolerance.
    float largest = 0;      ///< Infinite if only one picture has a value somewhere, as where depth meets sky.
    Image difference;       ///< The first picture in pale grey, with those pixels in red.
};

/// Both have one size, and hold one kind of value.
Comparison comparePictures(const PictureReader& first, const PictureReader& second, float tolerance);

}  // namespace verdure
