// What running downhill does to the surface of a river.
#ifndef VERDURE_CURRENT_GLSL
#define VERDURE_CURRENT_GLSL

#include "shaders/lib/math.glsl"
#include "shaders/lib/noise.glsl"
#include "shaders/records.h"

struct Current {
    vec2 slope;  ///< Of the river's own fall, and of the standing waves over its bed.
    float roughness;
    float foam;  ///< The share of the surface that is white.
};

/// The rise of the water's level for each metre. It is nothing in a cell that touches land, whose heights are
/// those of the bank.
vec2 waterGradient(sampler2DArray heightTiles, TerrainQuad quad, vec2 uv) {
    vec2 cell = min(floor(uv * float(kTileCells)), float(kTileCells - 1));
    vec3 middle = vec3((cell + 1.0) / float(kTileCells + 1), quad.tileLayer);
    vec4 levels = textureGather(heightTiles, middle, 0);
    bool isWet = all(greaterThan(textureGather(heightTiles, middle, 1), vec4(0.0)));
    vec2 rise =
        0.5 * vec2(levels.y + levels.z - levels.x - levels.w, levels.x + levels.y - levels.z - levels.w);
    return isWet ? rise * float(kTileCells) / quad.sizeMetres : vec2(0.0);
}

/// A river is fully ruffled at a fall of 3%, and begins to foam at 2%. These figures were set by eye.
Current currentOf(sampler2DArray grains, vec2 gradient, vec2 metres, float footprintMetres) {
    float fall = length(gradient);
    vec4 eddies = noiseAt(grains, metres, vec2(2.0, 1.0), 32.0, footprintMetres);
    vec4 wavelets = noiseAt(grains, metres, vec2(1.0, -3.0), 8.0, footprintMetres);
    float stirred = smoothstep(0.001, 0.03, fall);
    // Foam trails downstream of where it is raised.
    vec4 upstream =
        noiseAt(grains, metres + 0.3 * gradient / max(fall, 1e-6), vec2(2.0, 1.0), 32.0, footprintMetres);
    float churned = 2.2 * smoothstep(0.02, 0.25, fall) + 0.45 * (eddies.z + upstream.z) + 0.35 * wavelets.z;
    return Current(gradient / max(1.0, 2.0 * fall) + stirred * (0.04 * eddies.xy + 0.07 * wavelets.xy),
                   0.012 * stirred, smoothstep(0.02, 0.04, fall) * square(smoothstep(0.2, 4.2, churned)));
}

#endif
