#pragma once

#include "render/core/grid.hpp"

namespace verdure {

/// Lowers each cell to the least, over all cells, of their value plus their distance in cells.
void spreadDistances(Grid<float>& distance);

}  // namespace verdure
