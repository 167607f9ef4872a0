#pragma once

#include "render/species/recipe.hpp"

namespace verdure {

/// Whether a plant of the fern's habit is made of leafy stalks, such as reeds or tall herbs.
inline bool hasStalks(const PlantRecipe& recipe) {
    return recipe.habit == Habit::Fern && recipe.leaves && recipe.leaves->shape == LeafShape::Lance;
}

/// These take the place of a fern's two materials. Each strip shows several stalks in place of a frond.
std::vector<PlantMaterial> paintStalks(const PlantRecipe& recipe, const LeafRecipe& leaves);

}  // namespace verdure
