// A fallen trunk. Its texture goes once round it, with moss on top, at u = 0.5, and bare rotten wood
// underneath, at u = 0, which its broken ends and stubs show too.
#pragma once

#include "render/core/hash.hpp"
#include "render/species/recipe.hpp"

namespace verdure {

PlantMaterial paintLog(const BarkRecipe& bark, uint32_t seed);

/// It lies along x. The size's crown diameter is its length.
PlantPart meshLog(const PlantRecipe& recipe, const PlantSize& size, Random& random);

}  // namespace verdure
