// Heights that were rounded make terraces on gentle slopes. This finds the slope that they came from.
#pragma once

#include "render/core/grid.hpp"

namespace verdure {

/// How many cells round its own a result depends on, for cells 2^level times as wide as the file's.
/// 0 where those average the terraces away.
int terraceReachCells(int level);

/// Each height moves by less than half of `step`. Those within the reach of the grid's edge are not to be
/// used.
Grid<float> withoutTerraces(const Grid<float>& rounded, float step, int level);

}  // namespace verdure
