#pragma once

#include "render/inventory/tree_records.hpp"

namespace verdure {

/// Gives each tree that has no size that of a middling one among its nearest measured neighbours, whose sizes
/// must be complete. If no tree is measured, nothing changes.
void sizeLikeNeighbours(std::span<ListedTree> trees);

}  // namespace verdure
