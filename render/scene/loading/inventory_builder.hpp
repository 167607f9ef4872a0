#pragma once

#include "render/scene/loading/inventory_files.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

/// Gives a scene with an inventory a forest, if its file has none. Land cover builds on that, so call it
/// first.
void ensureForest(SceneFile& file);

/// Sets the files' trees and stands in a scene that has its rasters, and fits its forest to them.
/// `shift` is that of the scene's place.
std::shared_ptr<const Inventory> buildInventory(Scene& scene, InventoryFiles files, dvec2 shift);

}  // namespace verdure
