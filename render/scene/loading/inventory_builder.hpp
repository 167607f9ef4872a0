#pragma once

#include "render/scene/loading/grounded_list.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

/// Gives a scene with an inventory a forest, if its file has none. Land cover builds on that, so call it
/// first.
void ensureForest(SceneFile& file);

/// Sets the files' trees and stands in a scene that has its rasters, and fits its forest to them.
/// `shift` is that of the scene's place. The result is what `addSurveys` needs.
GroundedList buildInventory(Scene& scene, InventoryFiles files, dvec2 shift);

}  // namespace verdure
