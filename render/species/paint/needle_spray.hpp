// The shoots of a conifer's spray, and the needles on them. Lengths are in texels.
#pragma once

#include <vector>

#include "render/species/paint/canvas.hpp"
#include "render/species/paint/spray_layout.hpp"

namespace verdure {

/// Pines shed their needles after a few years, which leaves a brush at the end of each shoot. It is this many
/// needles long.
constexpr float kBrushNeedles = 2.4F;

/// `looseness` multiplies the room between shoots.
Ramification ramificationOfNeedles(LeafShape shape, float needleLength, float looseness);

/// Paints the needles of one internode, if it still has any. `needle` is a needle's length and width.
void paintNeedles(Canvas& canvas, const Internode& twig, const LeafRecipe& leaves, vec2 needle,
                  float brightness, Random& random);

}  // namespace verdure
