#pragma once

#include "render/species/growth/skeleton.hpp"

namespace verdure {

/// A round patch of loose, broken stones, which thins out towards its rim so that neighbouring patches merge.
PlantPart meshRubble(const PlantRecipe& recipe, const PlantSize& size, int material, Random& random);

}  // namespace verdure
