// Roots that grow through the air.
#pragma once

#include "render/species/growth/skeleton.hpp"

namespace verdure {

/// Adds stilts that arch from the trunk to the ground, as a red mangrove has.
void addPropRoots(Skeleton& skeleton, const TrunkRecipe& trunk, Random& random);

/// Adds roots that hang from the main limbs to the ground, as a banyan has.
void dropAerialRoots(Skeleton& skeleton, const TrunkRecipe& trunk, const Form& form, Random& random);

}  // namespace verdure
