#pragma once

#include "render/core/grid.hpp"

namespace verdure {

/// Water and the bare land under it, on one grid.
struct WaterGrid {
    const Grid<uint8_t>& wet;
    Grid<float> heights;  ///< Only wet cells have one.
    float cellMetres;
    /// The width of a DEM's cell, in cells of this grid, and at least 1. The DEM blurs a shore about that
    /// far.
    float blurCells;

    bool onShore(ivec2 cell) const;
};

/// Gives each lake's cells its level. All other cells are NaN.
Grid<float> findLakes(const WaterGrid& water);

}  // namespace verdure
