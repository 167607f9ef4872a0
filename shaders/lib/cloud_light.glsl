// The light that leaves the main layer of cloud.
#ifndef VERDURE_CLOUD_LIGHT_GLSL
#define VERDURE_CLOUD_LIGHT_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/cloud_body.glsl"
#include "shaders/lib/math.glsl"

/// The extinction of a cloud's core, over the length of its size. That is about 0.03 a metre in cumulus.
const float kCloudExtinction = 14.0;

/// The CIE's standard overcast sky, for an irradiance of 1 on level ground.
float overcastTowards(float sine) {
    return (1.0 + 2.0 * max(sine, 0.0)) * 3.0 / 7.0;
}

/// The optical depth towards the sun. Farther taps stand for more of the way, so their edges are softer.
float depthToSun(CameraBlock camera, CloudBlock clouds, sampler3D billows, sampler2DArray grains, vec3 point,
                 vec3 toSun, float footprintMetres, float wisps, int taps) {
    float depth = 0.0;
    float reach = 0.14;
    for (int index = 0; index < taps; ++index, reach *= 3.6, wisps *= 0.4) {
        vec3 at = point + reach * clouds.sizeMetres * toSun;
        float inside = cloudAt(camera, clouds, billows, grains, at, footprintMetres).inside + wisps;
        float covered = smoothstep(-0.1 - 0.15 * reach, 0.1 + 0.15 * reach + 0.5 * clouds.softness, inside);
        // Each tap stands for a little more than its own reach.
        float whole = 1.25 * kCloudExtinction * reach;
        // Light gets past the side of a partial cover, which therefore counts for less than its share.
        depth += whole * covered / (1.0 + 0.2 * whole * (1.0 - covered));
    }
    return depth;
}

/// Light that has scattered many times falls off slowly with depth, as in two-stream theory. The sky lights a
/// cloud's top and sides, and the land lights its base. The proportions are tuned by eye.
vec3 heapRadiance(LightBlock light, CloudPoint cloud, float sunDepth, float sunCosine) {
    const vec3 kLand = vec3(0.03, 0.03, 0.025);
    float sunHeight = saturate(light.toSun.z);
    float low = 1.0 - smoothstep(0.04, 0.3, cloud.rise);
    float overhead = max(cloud.mass, 0.0) * low;
    float silver = 0.05 / pow(1.49 - 1.4 * sunCosine, 1.5) * exp(-0.45 * sunDepth);
    float once = (0.26 - 0.1 * sunCosine) * exp(-0.7 * sunDepth);
    float often = (0.17 + 0.12 * sunHeight) * (1.0 - 0.15 * low) / (1.0 + 0.15 * sunDepth + 1.1 * overhead);
    // Hollows in a base have less cloud over them.
    float uneven = 1.0 - low * (0.09 * cloud.billows.y + 0.06 * cloud.billows.x);
    return light.sunOnClouds * (silver + once + uneven * (often + kLand * sunHeight * low)) +
           light.clearSky * uneven * 0.85 / (1.0 + 0.2 * overhead);
}

/// The underside of a closed deck. It is darker where it is thicker, but its mean is the sky that lights the
/// land. The sun shows as a faint glow.
vec3 deckRadiance(LightBlock light, CloudBlock clouds, float thicker, vec3 direction) {
    const vec3 kDarkeningByColour = vec3(1.12, 1.0, 0.82);
    float glow = 0.96 + 0.3 * pow(saturate(dot(direction, light.toSun)), 12.0);
    return clouds.overcast * overcastTowards(direction.z) * glow *
           exp(-clouds.mottling * (thicker * kDarkeningByColour + 0.5 * clouds.mottling));
}

/// llvmpipe skips no branch, but it does leave a loop that no lane needs, so light
/// that is not `needed` costs little.
vec3 cloudRadiance(CameraBlock camera, LightBlock light, CloudBlock clouds, sampler3D billows,
                   sampler2DArray grains, vec3 point, vec3 direction, float footprintMetres, bool needed) {
    CloudPoint cloud = cloudAt(camera, clouds, billows, grains, point, footprintMetres);
    vec3 sunwards = point + 0.07 * clouds.sizeMetres * light.toSun;
    float wisps = wispsAt(camera, clouds, billows, sunwards, cloud, footprintMetres);
    float deck = camera.altitudeMetres < clouds.baseMetres + 0.3 * clouds.thicknessMetres ? clouds.deck : 0.0;
    deck *= mix(smoothstep(-0.2, 1.2, cloud.mass), 1.0, square(deck));
    float sunDepth = depthToSun(camera, clouds, billows, grains, point, light.toSun, footprintMetres, wisps,
                                needed && deck < 1.0 ? 3 : 0);
    float thicker =
        0.85 * (cloud.mass + clouds.threshold) + 0.3 * cloud.billows.y + 0.2 * cloud.billows.x + 1.5 * wisps;
    return mix(heapRadiance(light, cloud, sunDepth, dot(direction, light.toSun)),
               deckRadiance(light, clouds, thicker, direction), deck);
}

#endif
