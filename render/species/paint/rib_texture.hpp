#pragma once

#include "render/species/recipe.hpp"

namespace verdure {

/// The pleated skin of a cactus, laid out as bark is. The recipe's plates give the spacing of the ribs and of
/// the tufts of spines along them, and its patches give the colour of the spines.
PlantMaterial paintRibs(const BarkRecipe& bark, uint32_t seed);

}  // namespace verdure
