// The surface of water, as a sum of waves.
#ifndef VERDURE_RIPPLES_GLSL
#define VERDURE_RIPPLES_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/math.glsl"

struct Surface {
    vec2 slope;
    float roughness;  ///< The mean square slope of the waves too fine to show.
};

/// Scales the waves from place to place. Wind raises ripples only above a certain speed, so calm slicks have
/// sharp edges. The noises are in deviations.
float rufflingAt(vec4 broad, vec4 fine) {
    float breeze = 0.8 * broad.w + 0.4 * broad.x + 0.08 * fine.w;
    return mix(0.25, clamp(1.0 + 0.25 * broad.x + 0.15 * fine.w, 0.4, 1.7), smoothstep(-0.85, -0.45, breeze));
}

/// A pixel covers `across` metres, and `along` in the direction of view. `strength` scales all waves.
Surface surfaceAt(RippleBlock ripples, vec2 position, vec2 along, float across, float strength) {
    Surface surface = Surface(vec2(0.0), 0.0);
    for (int index = 0; index < kRipples; ++index) {
        vec4 wave = ripples.waves[index];
        float number = length(wave.xy);
        float shown = 1.0 - smoothstep(0.6, 2.6, length(vec2(dot(wave.xy, along), number * across)));
        float slope = strength * wave.w;
        surface.slope += shown * slope * cos(dot(wave.xy, position) + wave.z) * wave.xy / number;
        surface.roughness += 0.5 * square(slope) * (1.0 - square(shown));
    }
    return surface;
}

/// Waves are lenses: the sunlight on the bed is one over the area that a patch of surface is thrown onto.
float causticAt(RippleBlock ripples, vec2 position, float depthMetres, float footprintMetres,
                float strength) {
    const float kBending = 0.25;  // 1 - 1/n.
    vec3 curvature = vec3(0.0);
    for (int index = 0; index < kRipples; ++index) {
        vec4 wave = ripples.waves[index];
        float number = length(wave.xy);
        float power = kBending * depthMetres * strength * wave.w * number;
        // A wave that comes to a focus far above the bed has blurred again.
        float shown = (1.0 - smoothstep(0.4, 1.6, number * footprintMetres)) / (1.0 + 6.0 * square(power));
        curvature -=
            3.0 * shown * power * sin(dot(wave.xy, position) + wave.z) * wave.xyx * wave.xyy / square(number);
    }
    float area = (1.0 + curvature.x) * (1.0 + curvature.y) - square(curvature.z);
    return inversesqrt(0.9 * square(area) + 0.1);
}

#endif
