#pragma once

#include <functional>

#include "render/scene/land/class_census.hpp"
#include "render/scene/land/shore_field.hpp"

namespace verdure {

using HeightsAt = std::function<std::vector<float>(std::span<const dvec2> points, double spacingMetres)>;

/// The land before any water lies on it.
struct BareLand {
    HeightsAt heightsAt;
    const GroundRaster* dem;  ///< Null if the heights come from no raster.
};

/// The surface of a class raster's waters. Each lake has one level, and a river is level from bank to bank.
class Lakes {
public:
    /// The levels reach `bankMetres` inland.
    Lakes(const GroundRaster& raster, const ClassCensus& census, const BareLand& land, double bankMetres);

    /// The surface of the water at or beside a point, where the land alone would lie at `landMetres`.
    float surfaceMetres(const Shore& shore, float landMetres) const;

private:
    float levelAt(const Grid<float>& levels, dvec2 pixel, float otherwiseMetres) const;

    const ClassCensus& census_;
    Grid<uint8_t> wet_;
    Grid<float> lakes_;   ///< Of the nearest water, by the census's cells; NaN where that is no lake.
    Grid<float> waters_;  ///< The same with the rivers' levels too; empty if there is no river.
};

}  // namespace verdure
