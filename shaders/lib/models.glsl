// The scene's species, their models, and the views baked around those.
#ifndef VERDURE_MODELS_GLSL
#define VERDURE_MODELS_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/math.glsl"
#include "shaders/records.h"
#include "shaders/traits.h"

/// The inverse of rowElevationDegrees.
float rowOfElevation(float sine) {
    return 0.5 * (sqrt(169.0 + 4.0 * degrees(arcsine(max(sine, 0.0)))) - 13.0);
}

/// What multiplies a plant's summer leaves at this time of year.
vec3 seasonTint(LandBlock land, SpeciesRecord kind, uint traits) {
    vec4 own = unpackUnorm4x8(mixBits(traits ^ 0x7e57u));
    // Trees that shed early turn early.
    float lateness = mix(latenessOf(traits), own.z, 0.3);
    float turn = smoothstep(0.0, 0.55, land.autumn * (1.0 + kind.leaflessShare) - 1.15 * lateness);
    return mix(kind.green, mix(kind.autumnA, kind.autumnB, hueOf(traits)), turn);
}

/// In a forest, each tree has a shade of its own as well.
vec3 leafTint(LandBlock land, SpeciesRecord kind, uint traits) {
    vec4 own = unpackUnorm4x8(mixBits(traits ^ 0x7e57u));
    // Dead leaves fade to straw.
    vec3 withered = kBrightestWithering * unpackUnorm4x8(kind.withered).rgb *
                    mix(vec3(1.0), vec3(1.1, 1.38, 1.64), own.y);
    vec3 living = seasonTint(land, kind, traits) *
                  (1.0 + (0.5 * (square(own.y) + square(hueOf(traits))) - 0.33) * vec3(0.5, 0.12, -0.25));
    return (isWithered(traits) ? withered : living) * (0.7 + 0.6 * own.x);
}

#endif
