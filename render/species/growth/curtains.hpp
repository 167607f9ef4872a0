#pragma once

#include "render/species/growth/skeleton.hpp"

namespace verdure {

/// Makes a crown weep. Most of its sprays are taken from it and hung in long strands, so their number stays
/// the same. A recipe without `curtains` changes nothing.
void hangCurtains(Skeleton& skeleton, const SprayRecipe& recipe, const Form& form, Random& random);

}  // namespace verdure
