// One layer of cumulus: flat bases, and tops that rise with the noise.
#ifndef VERDURE_CLOUDS_GLSL
#define VERDURE_CLOUDS_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/noise.glsl"

/// Positive inside a cloud's outline, in deviations.
float cloudMass(CloudBlock clouds, sampler2DArray grains, vec2 position, float footprintMetres) {
    vec4 noise = noiseAt(grains, clouds.eyeInNoise + position / clouds.periodMetres, vec2(1.0, 0.0), 1.0,
                         footprintMetres / clouds.periodMetres);
    return 0.95 * noise.w + 0.3 * noise.x - clouds.threshold;
}

/// Shadows too small to show give way to their mean.
float sunlightUnderClouds(CloudBlock clouds, sampler2DArray grains, vec3 toSun, Sight sight,
                          float altitudeMetres, float mipDither) {
    float rise = clouds.baseMetres + 0.25 * clouds.thicknessMetres - altitudeMetres;
    vec2 aside = toSun.xy * rise / max(toSun.z, 0.08);
    float shade = smoothstep(-0.1, 0.45,
                             cloudMass(clouds, grains, sight.position.xy + aside,
                                       mipDither * max(60.0, 1.0 / sight.pixelsPerMetre)));
    shade = mix(0.9 * clouds.cover, shade, smoothstep(0.001, 0.004, sight.pixelsPerMetre));
    return 1.0 - 0.96 * shade * float(clouds.cover > 0.0);
}

#endif
