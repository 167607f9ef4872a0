// Partial coverage as a pattern over a pixel's samples, so that leaves neither thin nor thicken with
// distance.
#ifndef VERDURE_DITHER_GLSL
#define VERDURE_DITHER_GLSL

#include "shaders/blocks.h"

/// `chance` differs between surfaces, which keeps their patterns independent. Negative for no pattern.
/// Vertex shaders call this, since llvmpipe reads a fragment shader's uniforms lane by lane.
float ditherPhase(RasterBlock raster, float chance) {
    return raster.dither > 0.0 ? chance + 0.618034 * float(raster.roundIndex) : -1.0;
}

/// `phase` is from ditherPhase. At a `spread` of 0 the edge is hard, as it should be where a mask is
/// magnified.
bool isCovered(float coverage, ivec2 at, float phase, float spread) {
    ivec2 parity = at & 1;
    float pattern = fract(0.25 * float(2 * (parity.x ^ parity.y) + parity.y) + phase);
    return coverage > (phase < 0.0 ? 0.5 - 0.12 * spread : mix(0.5, pattern, spread));
}

#endif
