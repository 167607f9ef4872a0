// The scene's species, their models, and the views baked around those.
#ifndef VERDURE_MODELS_GLSL
#define VERDURE_MODELS_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/math.glsl"
#include "shaders/records.h"

/// The inverse of rowElevationDegrees.
float rowOfElevation(float sine) {
    return 0.5 * (sqrt(169.0 + 4.0 * degrees(arcsine(max(sine, 0.0)))) - 13.0);
}

/// What multiplies a plant's summer leaves at this time of year.
vec3 seasonTint(LandBlock land, SpeciesRecord kind, uint traits) {
    vec4 own = unpackUnorm4x8(mixBits(traits ^ 0x7e57u));
    // Trees that shed early turn early.
    float lateness = 0.5 * (own.z + float(traits & 255u) / 255.0);
    float turn = smoothstep(0.0, 0.55, land.autumn * (1.0 + kind.leaflessShare) - 1.15 * lateness);
    return mix(kind.green, mix(kind.autumnA, kind.autumnB, own.w), turn);
}

/// In a forest, each tree has a shade of its own as well.
vec3 leafTint(LandBlock land, SpeciesRecord kind, uint traits) {
    vec4 own = unpackUnorm4x8(mixBits(traits ^ 0x7e57u));
    return seasonTint(land, kind, traits) * (0.7 + 0.6 * own.x) *
           (1.0 + (square(own.y) - 0.33) * vec3(0.4, 0.1, -0.2));
}

#endif
