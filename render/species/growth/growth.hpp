// One function for each habit of growth.
#pragma once

#include "render/species/growth/skeleton.hpp"

namespace verdure {

/// One leader with tiers of limbs, as in spruce.
Skeleton growWhorled(const PlantRecipe& recipe, const Form& form, Random& random);

/// Limbs that fork towards clumps of foliage, as in oak.
Skeleton growBranching(const PlantRecipe& recipe, const Form& form, Random& random);

/// A rosette of fronds on an unbranched stem.
Skeleton growPalm(const PlantRecipe& recipe, const Form& form, Random& random);

/// About how many sprays a crown asks for, without growing it.
float spraysWanted(const PlantRecipe& recipe, const Form& form);

/// The length of a spray: the recipe's, or more where so many would not fit the finest mesh.
float sprayLengthWithinBudget(const PlantRecipe& recipe, const Form& form);

}  // namespace verdure
