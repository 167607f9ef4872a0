// Taps of the repeating ground textures.
#ifndef VERDURE_NOISE_GLSL
#define VERDURE_NOISE_GLSL

#include "shaders/lib/uniforms.glsl"

layout(binding = kNoiseUnit) uniform sampler2D noiseTexture;

/// Added to the mip level before it is rounded. Spread over neighbouring pixels, it blends two levels for
/// half the taps of trilinear filtering.
float mipDither = 0.0;

/// From -1 to 1. A whole-numbered `turn` keeps the texture's period a divisor of kGroundPeriodMetres.
vec4 tap(sampler2D source, vec2 metres, vec2 turn, float periodMetres, float footprintMetres) {
    float mip = log2(footprintMetres * (length(turn) * float(kGroundTexels) / periodMetres));
    return 2.0 * textureLod(source, turned(metres, turn) / periodMetres, mip + mipDither) - 1.0;
}

/// Four fractals, in deviations.
vec4 noiseAt(vec2 metres, vec2 turn, float periodMetres, float footprintMetres) {
    return 4.0 * tap(noiseTexture, metres, turn, periodMetres, footprintMetres);
}

#endif
