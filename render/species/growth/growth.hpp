// One function for each habit of growth.
#pragma once

#include "render/species/growth/skeleton.hpp"

namespace verdure {

/// One leader with tiers of limbs, as in spruce.
Skeleton growWhorled(const PlantRecipe& recipe, const Form& form, Random& random);

/// Limbs that fork towards clusters of foliage, as in oak.
Skeleton growBranching(const PlantRecipe& recipe, const Form& form, Random& random);

/// A rosette of fronds or fans on each of one or more unbranched stems.
Skeleton growPalm(const PlantRecipe& recipe, const Form& form, Random& random);

/// A leafless column with arms that turn upwards, as in saguaro.
Skeleton growCactus(const PlantRecipe& recipe, const Form& form, Random& random);

/// Thick stems that fork and end in tufts of stiff leaves, as in the Joshua tree.
Skeleton growRosettes(const PlantRecipe& recipe, const Form& form, Random& random);

/// Culms that rise close together, and arch outwards under their leaves.
Skeleton growBamboo(const PlantRecipe& recipe, const Form& form, Random& random);

/// Grows the recipe's habit, with the roots and the hanging shoots that any habit may have.
Skeleton growSkeleton(const PlantRecipe& recipe, const Form& form, Random& random);

/// False for the habits that are made straight into a mesh, such as rocks and ferns.
bool hasSkeleton(Habit habit);

/// About how many sprays a crown asks for, without growing it.
float spraysWanted(const PlantRecipe& recipe, const Form& form);

/// The length of a spray: the recipe's, or more where so many would not fit the finest mesh.
float sprayLengthWithinBudget(const PlantRecipe& recipe, const Form& form);

}  // namespace verdure
