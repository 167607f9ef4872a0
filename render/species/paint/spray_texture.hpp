// Each design fills one square of the texture. Its twig runs along the diagonal, from the corner of least
// u and v, so that a card is a diamond, which is about the shape of a spray and wastes few texels.
#pragma once

#include "render/species/recipe.hpp"

namespace verdure {

constexpr int kSprayDesignsAcross = 2;
/// The last square holds boughs: see bough_texture.hpp.
constexpr int kSprayDesigns = kSprayDesignsAcross * kSprayDesignsAcross - 1;

/// About how much light the middle of a design stops.
constexpr float kLeafOpacity = 0.65F;
constexpr float kTwigOpacity = 0.18F;

/// A frond's design is different: its leaflets stand side by side on the edge of least v. The blades of a
/// fan or of a tuft of swords spread from the corner.
PlantMaterial paintLeafySprays(const PlantRecipe& recipe, const LeafRecipe& leaves);

PlantMaterial paintBareSprays(const PlantRecipe& recipe);

}  // namespace verdure
