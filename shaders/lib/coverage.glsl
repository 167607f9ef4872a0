// Partial coverage as a pattern over a pixel's samples, so that leaves neither thin nor thicken with
// distance.
#ifndef VERDURE_COVERAGE_GLSL
#define VERDURE_COVERAGE_GLSL

#include "shaders/lib/uniforms.glsl"

/// `chance` differs between surfaces, which keeps their patterns independent.
/// At a `spread` of 0 the edge is hard, as it should be where a mask is magnified.
bool isCovered(float coverage, float chance, float spread) {
    ivec2 parity = ivec2(gl_FragCoord.xy) & 1;
    float pattern =
        fract(0.25 * float(2 * (parity.x ^ parity.y) + parity.y) + chance + 0.618034 * float(raster.pass));
    return coverage > mix(0.5 - 0.12 * spread, mix(0.5, pattern, spread), raster.dither);
}

#endif
