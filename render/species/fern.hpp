// A fern's fronds are arching strips, each of which shows one whole frond of the texture.
#pragma once

#include "render/core/hash.hpp"
#include "render/species/recipe.hpp"

namespace verdure {

/// Fronds stand side by side in the texture, with their stalks at v = 0.
constexpr int kFrondDesigns = 3;
constexpr int kDeadFrondMaterial = 0;
constexpr int kLiveFrondMaterial = 1;

std::vector<PlantMaterial> paintFern(const PlantRecipe& recipe);

PlantPart meshFern(const PlantRecipe& recipe, const PlantSize& size, bool withered, Random& random);

}  // namespace verdure
