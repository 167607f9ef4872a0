#pragma once

#include "render/core/grid.hpp"

namespace verdure {

/// Makes voids of the spikes and pits among heights that lie `spacingMetres` apart, and returns their number.
/// Those are groups of up to 4 by 4 cells that stand far above, or far below, all the ground around them.
size_t voidSpikes(Grid<float>& heights, double spacingMetres);

}  // namespace verdure
