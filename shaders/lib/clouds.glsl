// The plan of the main layer of cloud, and its shadows.
#ifndef VERDURE_CLOUDS_GLSL
#define VERDURE_CLOUDS_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/noise.glsl"

/// Heaps, cells, fibres and patches, in deviations. `place` is in periods, and `turn` is as for `tap`.
vec4 cloudMapAt(CloudBlock clouds, sampler2DArray grains, vec2 place, vec2 turn, float footprintMetres) {
    return 4.0 * tap(grains, kCloudLayer, place, turn, 1.0, footprintMetres / clouds.periodMetres);
}

/// Positive inside a cloud's outline, in deviations.
float cloudMass(CloudBlock clouds, sampler2DArray grains, vec2 position, float footprintMetres) {
    vec2 place = clouds.eyeInNoise + position / clouds.periodMetres;
    return dot(cloudMapAt(clouds, grains, place, vec2(1.0, 0.0), footprintMetres), clouds.weights) -
           clouds.threshold;
}

/// Shadows too small to show give way to their mean.
float sunlightUnderClouds(CloudBlock clouds, sampler2DArray grains, vec3 toSun, Sight sight,
                          float altitudeMetres, float mipDither) {
    float rise = clouds.baseMetres + 0.15 * clouds.thicknessMetres - altitudeMetres;
    vec2 aside = toSun.xy * rise / max(toSun.z, 0.08);
    float shade = smoothstep(-0.45, 0.3 + clouds.softness,
                             cloudMass(clouds, grains, sight.position.xy + aside,
                                       mipDither * max(60.0, 1.0 / sight.pixelsPerMetre)));
    float mean = mix(0.9 * clouds.cover, 1.0, smoothstep(0.8, 0.96, clouds.cover));
    shade = mix(mean, shade, smoothstep(0.001, 0.004, sight.pixelsPerMetre));
    return 1.0 - mix(0.94, 0.985, clouds.deck) * shade * float(clouds.cover > 0.0);
}

#endif
