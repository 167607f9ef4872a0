// One layer of cumulus: flat bases, and tops that rise with the noise.
#ifndef VERDURE_CLOUDS_GLSL
#define VERDURE_CLOUDS_GLSL

#include "shaders/lib/noise.glsl"

/// Positive inside a cloud's outline, in deviations.
float cloudMass(vec2 position, float footprintMetres) {
    vec4 noise = noiseAt(clouds.eyeInNoise + position / clouds.periodMetres, vec2(1.0, 0.0), 1.0,
                         footprintMetres / clouds.periodMetres);
    return 0.95 * noise.w + 0.3 * noise.x - clouds.threshold;
}

float sunlightUnderClouds(vec3 position) {
    float rise = clouds.baseMetres - camera.altitudeMetres + 0.25 * clouds.thicknessMetres - position.z;
    float mass = cloudMass(position.xy + light.toSun.xy * rise / max(light.toSun.z, 0.08), 60.0);
    return 1.0 - 0.96 * smoothstep(-0.1, 0.45, mass) * float(clouds.cover > 0.0);
}

#endif
