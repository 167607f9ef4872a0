// Single trees from a fine raster of canopy heights.
#pragma once

#include "render/geo/raster/ground_raster.hpp"
#include "render/inventory/tree_records.hpp"

namespace verdure {

/// Coarser cells give the heights of stands, and no single trees.
constexpr double kCoarsestTreeCellMetres = 2;

constexpr bool resolvesTrees(double cellMetres) {
    constexpr double kScaleError = 1.01;  // A projection's metre is not quite one.
    return cellMetres <= kScaleError * kCoarsestTreeCellMetres;
}
constexpr double kMaxSearchedCells = 1e8;

/// The cells that a search would read: very fine ones are first averaged.
double searchedCells(const GroundRaster& canopy);

/// The trees, in the ground space, with their heights and crowns. With no `dem`, the ground is level.
std::vector<ListedTree> findTrees(const GroundRaster& canopy, const GroundRaster* dem);

}  // namespace verdure
