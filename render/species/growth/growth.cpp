#include "render/species/growth/growth.hpp"

#include <algorithm>
#include <cmath>

#include "render/species/growth/crown.hpp"
#include "render/species/limits.hpp"

namespace verdure {

float spraysWanted(const PlantRecipe& recipe, const Form& form) {
    // Half of a card is leaf, so this gives a domed crown a leaf area index near 6.
    constexpr float kCardAreaPerCrownSurface = 2.9F;
    const float cardArea = 0.5F * square(recipe.sprays.length) * recipe.sprays.widthRatio;
    const float surface = Crown(recipe.crown, form, 0).surfaceSquareMetres();
    return kCardAreaPerCrownSurface * recipe.crown.density * surface / cardArea;
}

float sprayLengthWithinBudget(const PlantRecipe& recipe, const Form& form) {
    constexpr float kMostSprays = 0.34F * kLevelTriangles[0];
    return recipe.sprays.length * std::sqrt(std::max(1.0F, spraysWanted(recipe, form) / kMostSprays));
}

}  // namespace verdure
