#pragma once

#include "render/species/recipe.hpp"

namespace verdure {

/// The side of the square of bark that the texture shows.
constexpr float kBarkRepeatMetres = 0.8F;

/// u runs round the stem and v along it. The same plates and patches make the face of a rock.
PlantMaterial paintBark(const BarkRecipe& bark, uint32_t seed);

}  // namespace verdure
