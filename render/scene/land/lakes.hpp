#pragma once

#include <functional>

#include "render/scene/land/class_census.hpp"

namespace verdure {

using HeightsAt = std::function<std::vector<float>(std::span<const dvec2> points, double spacingMetres)>;

/// Which of a class raster's waters are lakes, and the level of each. All other water follows the land.
class Lakes {
public:
    /// The levels reach `bankMetres` inland.
    Lakes(const GroundRaster& raster, const ClassCensus& census, const HeightsAt& heightsAt,
          double bankMetres);

    /// The surface of the water at or beside a pixel position, where the land alone would lie at
    /// `landMetres`.
    float surfaceMetres(dvec2 pixel, float landMetres) const;

private:
    const ClassCensus& census_;
    Grid<float> levels_;  ///< Of the nearest water, by the census's cells; NaN where that is no lake.
};

}  // namespace verdure
