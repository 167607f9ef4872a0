// The far canopy, the light in a stand and the levels of detail all follow the scene's forest. These fit
// that forest to an inventory.
#pragma once

#include "render/scene/inventory.hpp"

namespace verdure {

/// For each of the inventory's species, the sums of its crowns, listed or in mapped stands.
std::vector<CrownSums> crownsBySpecies(const Inventory& inventory);

/// Raises the forest's height where a canopy has stands that are taller than it can grow.
void makeRoomForStands(Scene& scene, const Inventory& inventory);

/// Where the inventory is alone, gives the forest its species and height. Then places the inventory's species
/// along the forest's blend.
void fitForest(Scene& scene, Inventory& inventory);

/// Adds the inventory's species to the scene's, where they are not there already.
void addInventorySpecies(Scene& scene);

}  // namespace verdure
