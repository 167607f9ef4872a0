#pragma once

#include "render/species/growth/skeleton.hpp"

namespace verdure {

/// The ridges that swell out of a trunk and run into the ground as roots: one fluted skin, since tubes
/// would look like toes. Its anchors are on the trunk's axis, so it thickens as the trunk does.
PlantPart meshTrunkFoot(const Stem& trunk, const TrunkRecipe& recipe, int material, Random& random);

}  // namespace verdure
