#pragma once

#include "render/core/hash.hpp"
#include "render/species/recipe.hpp"

namespace verdure {

/// A prickly pear: flat, oval pads, each of which grows from the rim of an older one.
PlantPart meshPads(const PlantRecipe& recipe, const PlantSize& size, int material, Random& random);

}  // namespace verdure
