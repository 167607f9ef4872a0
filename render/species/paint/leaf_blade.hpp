#pragma once

#include "render/species/paint/canvas.hpp"
#include "render/species/recipe.hpp"

namespace verdure {

/// Whether leaves of this shape are flat blades on a twig, as opposed to needles or the parts of one great
/// leaf.
bool isBroad(LeafShape shape);

/// One broad leaf. Places and sizes are in texels.
struct Blade {
    LeafShape shape;
    vec2 base;
    vec2 direction;
    float length;
    float width;
    vec3 colour;
    vec2 tilt;   ///< Of the whole leaf.
    float bend;  ///< How far the tip curves aside, as a share of the length.
};

void paintBlade(Canvas& canvas, const Blade& blade);

}  // namespace verdure
