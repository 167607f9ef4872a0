#pragma once

#include "render/species/growth/skeleton.hpp"

namespace verdure {

/// A weathered block, partly sunk in the ground.
PlantPart meshRock(const PlantRecipe& recipe, const PlantSize& size, int material, Random& random);

}  // namespace verdure
