// Ice on lakes, and the snow that lies on it.
#ifndef VERDURE_ICE_GLSL
#define VERDURE_ICE_GLSL

#include "shaders/lib/math.glsl"

/// The mean square slope of bare ice.
const float kIceRoughness = 0.012;

struct Ice {
    float share;  ///< Of the water that is frozen.
    float snowy;  ///< The share of the ice that is under snow. The rest still reflects like water.
    vec3 albedo;
};

/// Lakes freeze from the shallows outwards as the season's `snow` grows, and wind sweeps patches of the ice
/// bare. Water at the level of the sea is taken for the sea, and stays open. The noises are in deviations.
Ice iceAt(float snow, vec3 snowAlbedo, float altitudeMetres, float depthMetres, vec4 broad, vec4 fine) {
    const vec3 kBareIce = vec3(0.17, 0.2, 0.215);
    float offshore = saturate(depthMetres / 8.0);
    float cold =
        snow - 0.3 - 0.35 * offshore + 0.04 * clamp(broad.w + 0.3 * broad.y + 0.1 * fine.x, -4.0, 4.0);
    float drift = 0.6 * broad.y + 0.3 * broad.z + 0.4 * fine.x + 6.0 * min(cold, 0.35) - 1.0;
    // Drifts have edges, and a thin dusting lies round them.
    float snowy = mix(smoothstep(-0.1, 0.1, drift), smoothstep(-2.0, 0.8, drift), 0.4);
    return Ice(smoothstep(0.0, 0.01, cold) * smoothstep(1.0, 2.0, abs(altitudeMetres)), snowy,
               mix(kBareIce * (1.0 + 0.12 * fine.z), snowAlbedo * (0.94 + 0.025 * fine.y), snowy));
}

#endif
