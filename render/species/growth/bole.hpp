// What a trunk bears below its crown.
#pragma once

#include "render/species/growth/skeleton.hpp"

namespace verdure {

/// Adds the limbs that shade has killed, the stubs of those that have fallen, and leafy sprouts.
void dressBole(Skeleton& skeleton, const PlantRecipe& recipe, const Form& form, Random& random);

}  // namespace verdure
