// Each design fills one square of the texture. Its twig runs along the diagonal, from the corner of least
// u and v, so that a card is a diamond, which is about the shape of a spray and wastes few texels.
#pragma once

#include "render/species/paint/spray_layout.hpp"
#include "render/species/paint/sprig.hpp"
#include "render/species/recipe.hpp"

namespace verdure {

/// If a plant has sprigs, their textures take the place of this design.
constexpr int kSquareOfSprigs = kMostSprayDesigns - 1;

/// About how much light the middle of a design stops.
constexpr float kLeafOpacity = 0.65F;
constexpr float kTwigOpacity = 0.18F;

/// Whether a plant's leaves or shoots are few enough on a spray to be drawn one by one.
bool hasSprigs(const PlantRecipe& recipe);

/// The sprigs of each design, for a plant that has them.
std::vector<std::vector<Sprig>> sprigsOfDesigns(const PlantRecipe& recipe, const LeafRecipe& leaves);

int leafyDesignsOf(const PlantRecipe& recipe);

/// The texture coordinates of a point of a design, which runs from 0 to 1 across it.
vec2 sprayUv(int design, vec2 inDesign);
/// The design whose square holds these coordinates, or starts at them.
int sprayDesignAt(vec2 uv);

/// A frond's design is different: its leaflets stand side by side on the edge of least v. The blades of a
/// fan or of a tuft of swords spread from the corner.
PlantMaterial paintLeafySprays(const PlantRecipe& recipe, const LeafRecipe& leaves);

PlantMaterial paintBareSprays(const PlantRecipe& recipe);

}  // namespace verdure
