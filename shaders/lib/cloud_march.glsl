// Clouds as the eye sees them: a ray is marched to find where it meets them, and lit once, there.
#ifndef VERDURE_CLOUD_MARCH_GLSL
#define VERDURE_CLOUD_MARCH_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/air.glsl"
#include "shaders/lib/clouds.glsl"
#include "shaders/lib/math.glsl"

const int kCloudSteps = 40;
const float kCloudFringe = -0.25;
const float kCloudCore = 0.6;
/// Repeats of the billows within the clouds' period. They are whole, so that drift leaves no seam.
const float kCoarseBillows = 11.0;
const float kFineBillows = 59.0;

/// The distance along a ray to a height above the sea, over a round Earth.
float distanceToHeight(CameraBlock camera, float sine, float heightMetres) {
    heightMetres -= camera.altitudeMetres;
    float reach = sqrt(max(square(sine) + 2.0 * heightMetres / kEarthRadiusMetres, 0.0));
    return max(2.0 * heightMetres / max(sine + reach, 1e-4), 0.0);
}

/// From 0 at the base to 1 at the highest tops.
float riseAt(CameraBlock camera, CloudBlock clouds, vec3 point) {
    float height = camera.altitudeMetres + point.z + dot(point.xy, point.xy) / (2.0 * kEarthRadiusMetres);
    return (height - clouds.baseMetres) / clouds.thicknessMetres;
}

float billowAt(CameraBlock camera, CloudBlock clouds, sampler3D billows, vec3 point, float repeats) {
    vec3 at =
        vec3(clouds.eyeInNoise, 0.0) + (point + vec3(0.0, 0.0, camera.altitudeMetres)) / clouds.periodMetres;
    return textureLod(billows, repeats * at, 0.0).x - 0.5;
}

/// Positive inside a cloud, in deviations of its noise.
float insideCloud(CameraBlock camera, CloudBlock clouds, sampler3D billows, sampler2DArray grains, vec3 point,
                  float footprintMetres) {
    float rise = riseAt(camera, clouds, point);
    float mass = min(cloudMass(clouds, grains, point.xy, footprintMetres), 1.6);
    float lumps = billowAt(camera, clouds, billows, point, kCoarseBillows);
    return min(mass - 1.9 * square(rise) + 1.7 * lumps, 9.0 * rise - 0.5 + 1.2 * lumps);
}

float cloudOpacity(float inside) {
    return smoothstep(kCloudFringe, kCloudCore, inside);
}

/// Light that has scattered many times falls off slowly with depth, as in two-stream theory.
vec3 cloudRadiance(CameraBlock camera, LightBlock light, CloudBlock clouds, sampler3D billows,
                   sampler2DArray grains, vec3 point, vec3 direction, float footprintMetres, float wisps,
                   float opacity) {
    float depth = 0.0;
    float reach = 50.0;
    // llvmpipe skips no branch, but it does leave a loop that no lane needs.
    for (int index = 0; index < (opacity > 0.0 ? 4 : 0); ++index, reach *= 2.3) {
        float inside =
            insideCloud(camera, clouds, billows, grains, point + reach * light.toSun, footprintMetres);
        depth += 0.016 * reach * smoothstep(-0.1, 0.9, inside - wisps);
    }
    float overhead = max(cloudMass(clouds, grains, point.xy, footprintMetres), 0.0) *
                     saturate(1.0 - 2.2 * riseAt(camera, clouds, point));
    float lumps = 1.0 + 0.6 * billowAt(camera, clouds, billows, point, kCoarseBillows) + 0.15 * wisps;
    float silver = 2.0 * pow(saturate(dot(direction, light.toSun)), 14.0) * exp(-depth);
    float diffused = (0.1 + 0.36 * saturate(light.toSun.z)) / (1.0 + 0.2 * depth + 0.6 * overhead);
    return light.sunOnClouds * (0.16 * exp(-0.6 * depth) + 0.8 * diffused * lumps + silver) +
           light.clearSky * lumps * 1.2 / (1.0 + 0.3 * overhead);
}

/// Where a ray first meets cloud, on average, and how far inside it gets.
vec2 marchToCloud(CameraBlock camera, CloudBlock clouds, sampler3D billows, sampler2DArray grains,
                  vec3 direction, float pixelRadians, float chance) {
    float range = distanceToHeight(camera, direction.z, clouds.baseMetres);
    float far = distanceToHeight(camera, direction.z, clouds.baseMetres + clouds.thicknessMetres);
    float leastStride = max(20.0, 0.005 * range);
    float metresPerDeviation = mix(520.0, 130.0, saturate(1.6 * direction.z));
    range += chance * leastStride;  // Or the strides would slice far clouds into layers.
    float deepest = kCloudFringe;
    float met = 0.0;
    for (int index = 0; index < kCloudSteps && range < far && deepest < kCloudCore; ++index) {
        float inside = insideCloud(camera, clouds, billows, grains, direction * range, range * pixelRadians);
        float deeper = clamp(inside, deepest, kCloudCore);
        met += range * (cloudOpacity(deeper) - cloudOpacity(deepest));
        deepest = deeper;
        range += leastStride * (1.0 + 0.15 * float(index)) + metresPerDeviation * max(deepest - inside, 0.0);
    }
    return vec2(met / max(cloudOpacity(deepest), 1e-6), deepest);
}

/// Wisps are finer than the march's strides, so they wear the cloud away afterwards.
vec3 withClouds(CameraBlock camera, LightBlock light, CloudBlock clouds, sampler3D inscatterTable,
                sampler2D transmittanceTable, sampler3D billows, sampler2DArray grains, vec3 sky,
                vec3 direction, float pixelRadians, float chance) {
    vec2 met = marchToCloud(camera, clouds, billows, grains, direction, pixelRadians, chance);
    vec3 point = direction * met.x;
    float footprint = met.x * pixelRadians;
    float wisps = billowAt(camera, clouds, billows, point, kFineBillows) * saturate(1.2 - footprint / 25.0);
    float opacity = cloudOpacity(met.y);
    opacity *= smoothstep(0.0, 0.9, opacity + 2.6 * wisps * (1.0 - opacity));
    Air air = airAlong(light, inscatterTable, transmittanceTable, direction, met.x);
    vec3 cloud =
        cloudRadiance(camera, light, clouds, billows, grains, point, direction, footprint, wisps, opacity);
    return mix(sky, cloud * air.transmittance + air.inscatter, opacity);
}

#endif
