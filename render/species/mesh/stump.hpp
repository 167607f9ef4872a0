// What a saw leaves: bark round flared roots, and a face of growth rings.
#pragma once

#include "render/core/hash.hpp"
#include "render/species/recipe.hpp"

namespace verdure {

/// The bark, and the face, which has the bark's twig colour.
std::vector<PlantMaterial> paintStump(const BarkRecipe& bark, uint32_t seed);

/// The size's crown diameter is that of the roots, which is twice that of the face.
std::vector<PlantPart> meshStump(const PlantRecipe& recipe, const PlantSize& size, Random& random);

}  // namespace verdure
