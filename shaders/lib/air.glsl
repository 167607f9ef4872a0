// The sky and aerial perspective, from tables made by render/environment/daylight.cpp.
#ifndef VERDURE_AIR_GLSL
#define VERDURE_AIR_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/daylight.glsl"
#include "shaders/lib/math.glsl"

struct Air {
    vec3 inscatter;
    vec3 transmittance;
};

/// The air round an eye under trees is in their shade, and the air far away is not.
float shareOfAirLit(LightBlock light, float distanceMetres) {
    return mix(light.nearAirLight, 1.0, saturate(distanceMetres / 600.0));
}

Air airAlong(LightBlock light, sampler3D inscatterTable, sampler2D transmittanceTable, vec3 direction,
             float distanceMetres) {
    const vec3 kSize = vec3(kAirBearings, kAirElevations, kAirSlices);
    float elevation = 0.5 + 0.5 * sign(direction.z) * sqrt(abs(direction.z));
    float slice = log2(1.0 + max(distanceMetres, 0.0) / kAirUnitMetres) / kAirOctavesPerSlice;
    vec3 at =
        (vec3(vec2(bearingFromSun(light, direction), elevation) * (kSize.xy - 1.0), slice) + 0.5) / kSize;
    return Air(shareOfAirLit(light, distanceMetres) * textureLod(inscatterTable, at, 0.0).rgb,
               textureLod(transmittanceTable, at.zy, 0.0).rgb);
}

#endif
