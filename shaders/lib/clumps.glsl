// Clumps of grass and flowers.
#ifndef VERDURE_CLUMPS_GLSL
#define VERDURE_CLUMPS_GLSL

#include "shaders/records.h"

/// A single blade has this in place of a texture's layer.
const uint kBladeTexture = 255u;

/// Only a clump's shape, which is all that its vertices need.
struct ClumpShape {
    vec3 foot;
    uint traits;
    vec2 sizeMetres;  ///< Height and width.
    vec2 bend;
    vec2 gradient;
};

ClumpShape shapeOf(ClumpInstance clump) {
    uvec4 shape = clump.shape;
    return ClumpShape(clump.foot, shape.x, unpackHalf2x16(shape.y), unpackHalf2x16(shape.z),
                      unpackHalf2x16(shape.w));
}

/// A point `heightMetres` along a stalk whose root is `across` from the clump's foot. It keeps its length as
/// it leans.
vec3 pointOnStalk(ClumpShape shape, vec2 across, float heightMetres, vec2 lean) {
    vec3 root = shape.foot + vec3(across, dot(shape.gradient, across));
    return root + heightMetres * normalize(vec3(lean, 1.0));
}

#endif
