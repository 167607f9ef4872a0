#pragma once

#include <functional>

#include "render/geo/raster/band_reader.hpp"

namespace verdure {

using ReadWindow = std::function<Grid<float>(const PixelWindow&)>;

/// Whether coarse reads of a band of `size` pixels give values that no pixel under them holds. Files seldom
/// say how their overviews were made, so this tries some of the edges that a coarse `sample` of the band
/// shows.
bool coarseReadsInterpolate(const Grid<float>& sample, ivec2 size, const ReadWindow& read);

}  // namespace verdure
