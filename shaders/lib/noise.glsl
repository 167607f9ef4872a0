// Taps of the repeating ground textures.
#ifndef VERDURE_NOISE_GLSL
#define VERDURE_NOISE_GLSL

#include "shaders/lib/math.glsl"
#include "shaders/shared.h"

/// Runs from -1 to 1. A whole-numbered `turn` keeps the texture's period a divisor of kGroundPeriodMetres.
vec4 tap(sampler2DArray grains, int layer, vec2 metres, vec2 turn, float periodMetres,
         float footprintMetres) {
    float mip = log2(footprintMetres * (length(turn) * float(kGroundTexels) / periodMetres));
    return 2.0 * textureLod(grains, vec3(turned(metres, turn) / periodMetres, layer), mip) - 1.0;
}

/// Four fractals, in deviations.
vec4 noiseAt(sampler2DArray grains, vec2 metres, vec2 turn, float periodMetres, float footprintMetres) {
    return 4.0 * tap(grains, kNoiseLayer, metres, turn, periodMetres, footprintMetres);
}

/// Multiplies the footprint of a tap, which moves its mip level by up to half a level before that is rounded.
/// Over neighbouring pixels this blends two levels, for half the taps of trilinear filtering.
float mipDitherOf(float chance) {
    return exp2(chance - 0.5);
}

#endif
