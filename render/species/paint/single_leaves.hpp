// The sprigs of a broadleaf. Four textures of leaves share one square. Each lies along its own diagonal,
// as a spray does, with its stalk at the first corner.
#pragma once

#include <vector>

#include "render/species/paint/broad_spray.hpp"
#include "render/species/paint/canvas.hpp"
#include "render/species/paint/sprig.hpp"
#include "render/species/recipe.hpp"

namespace verdure {

Canvas paintSingleLeaves(const PlantRecipe& recipe, const LeafRecipe& leaves);

/// The leaves and twigs of a design, in the places where its own texture shows them.
std::vector<Sprig> singleLeavesOf(const BroadSpray& spray, const LeafRecipe& leaves);

}  // namespace verdure
