// What water and falling stones do to a steep slope.
#pragma once

#include <vector>

#include "render/terrain/relief/carving.hpp"

namespace verdure {

/// Cuts gullies down the slope, from `widestMetres` to a few metres wide.
void cutGullies(Carving& carving, double widestMetres);

/// Fills in the gullies where talus lies, and returns the share of the ground where rock still crops out. It
/// does so most on ribs.
std::vector<float> buryInTalus(Carving& carving, double widestMetres);

}  // namespace verdure
