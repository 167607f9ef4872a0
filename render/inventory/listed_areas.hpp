#pragma once

#include "render/geo/polygon_index.hpp"
#include "render/inventory/tree_records.hpp"

namespace verdure {

/// Where a list applies: the convex hull of each group of its trees, with a margin. A list may hold
/// many plots, and says nothing of the land between them.
std::vector<Polygon> listedAreasOf(std::span<const ListedTree> trees);

}  // namespace verdure
