// An inventory in brief: for a person, and as a digest.
#pragma once

#include "render/scene/inventory.hpp"
#include "render/scene/loading/grounded_list.hpp"

namespace verdure {

/// A line of the report.
std::string canopyText(const GroundRaster& canopy, const Inventory& inventory, size_t treesFound);

/// Adds to the report the numbers and sizes of the single trees.
void tellTrees(Inventory& inventory);

/// Changes with any tree of any survey, or any stand, whichever of a format's files the change was in.
uint64_t contentHashOf(const Inventory& inventory, const GroundedList& list);

}  // namespace verdure
