#pragma once

#include "render/species/growth/skeleton.hpp"

namespace verdure {

/// Kills as much of the crown as the form's history says, from the top down. The wood there bleaches, and
/// some of its twigs remain.
void dieBack(Skeleton& skeleton, const BarkRecipe& bark, const Form& form);

}  // namespace verdure
