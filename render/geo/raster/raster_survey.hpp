#pragma once

#include "render/geo/raster/raster_file.hpp"

namespace verdure {

/// What one coarse read of a whole raster tells.
class RasterSurvey {
public:
    /// Throws InputError if every cell is void.
    explicit RasterSurvey(const RasterFile& file);

    /// Cells from a pixel position to the edge of the data; negative inside.
    /// Voids that reach the raster's border are outside, and enclosed ones inside.
    float cellsOutside(dvec2 pixel) const;
    std::vector<float> cellsOutside(std::span<const dvec2> pixels) const;

    /// Bounds cellsOutside over a box, from below and from above.
    dvec2 cellsOutsideOver(const Box2& pixels) const;

    size_t bytes() const { return signedDistance_.bytes(); }

    float low = 0;
    float high = 0;
    float mean = 0;
    float deviation = 0;
    float voidShare = 0;
    float positiveShare = 0;  ///< Of the cells that are not void.

private:
    dvec2 size_;
    int level_;
    Grid<float> signedDistance_;  ///< In cells of `level_`.
};

}  // namespace verdure
