// The vertex shaders' part of coverage.glsl. llvmpipe reads a fragment shader's uniforms lane by lane.
#ifndef VERDURE_DITHER_GLSL
#define VERDURE_DITHER_GLSL

#include "shaders/blocks.h"

/// `chance` differs between surfaces, which keeps their patterns independent. Negative for no pattern.
float ditherPhase(RasterBlock raster, float chance) {
    return raster.dither > 0.0 ? chance + 0.618034 * float(raster.roundIndex) : -1.0;
}

#endif
