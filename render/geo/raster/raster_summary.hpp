#pragma once

#include "render/geo/raster/raster_file.hpp"

namespace verdure {

/// What one coarse read of a whole raster tells.
class RasterSummary {
public:
    /// Throws InputError if every cell is void.
    explicit RasterSummary(const RasterFile& file);

    /// Cells from a pixel position to the edge of the data; negative inside.
    /// Voids that reach the raster's border are outside, and enclosed ones inside.
    float cellsOutside(dvec2 pixel) const;
    std::vector<float> cellsOutside(std::span<const dvec2> pixels) const;

    /// Bounds cellsOutside over a box, from below and from above.
    dvec2 cellsOutsideOver(const Box2& pixels) const;

    /// What it read. The cells are 2^level() times as wide as the file's, and NaN in voids.
    const Grid<float>& cells() const { return cells_; }
    int level() const { return level_; }

    size_t bytes() const { return cells_.bytes() + signedDistance_.bytes(); }

    float low = 0;
    float high = 0;
    float mean = 0;
    float deviation = 0;
    float voidShare = 0;
    float positiveShare = 0;  ///< Of the cells that are not void.
    size_t spikes = 0;        ///< Among the cells that it read, which are all of them up to 4,096 a side.

private:
    dvec2 size_;
    int level_;
    Grid<float> cells_;
    Grid<float> signedDistance_;  ///< In cells of `level_`.
};

}  // namespace verdure
