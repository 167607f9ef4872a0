#pragma once

#include "render/scene/inventory.hpp"

namespace verdure {

/// Fills in the sizes that the trees lack, and makes them the inventory's. They must have their species.
void setSizedTrees(Inventory& inventory, std::vector<ListedTree> trees);

}  // namespace verdure
