// The sprigs of a conifer. Four textures of shoots stand side by side in one square, with their tips at the
// edge of greatest v.
#pragma once

#include <vector>

#include "render/species/paint/canvas.hpp"
#include "render/species/paint/sprig.hpp"
#include "render/species/recipe.hpp"

namespace verdure {

Canvas paintSingleShoots(const PlantRecipe& recipe, const LeafRecipe& leaves);

std::vector<Sprig> singleShootsOf(const PlantRecipe& recipe, const LeafRecipe& leaves, int design);

}  // namespace verdure
