#include "render/species/growth/growth.hpp"

#include <algorithm>
#include <cmath>

#include "render/species/growth/crown.hpp"
#include "render/species/growth/curtains.hpp"
#include "render/species/growth/roots.hpp"
#include "render/species/limits.hpp"

namespace verdure {
namespace {

using Grower = Skeleton (*)(const PlantRecipe&, const Form&, Random&);

Grower growerOf(Habit habit) {
    switch (habit) {
        case Habit::Whorled:
            return growWhorled;
        case Habit::Branching:
            return growBranching;
        case Habit::Palm:
            return growPalm;
        case Habit::Cactus:
            return growCactus;
        case Habit::Rosette:
            return growRosettes;
        case Habit::Bamboo:
            return growBamboo;
        default:
            return nullptr;
    }
}

}  // namespace

Skeleton growSkeleton(const PlantRecipe& recipe, const Form& form, Random& random) {
    Skeleton skeleton = growerOf(recipe.habit)(recipe, form, random);
    hangCurtains(skeleton, recipe.sprays, form, random);
    dropAerialRoots(skeleton, recipe.trunk, form, random);
    addPropRoots(skeleton, recipe.trunk, random);
    return skeleton;
}

bool hasSkeleton(Habit habit) {
    return growerOf(habit) != nullptr;
}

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
