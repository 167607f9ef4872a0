// The main layer of cloud as the eye sees it. A ray strides to a cloud and gathers its density, and each
// cloud that it passes through is lit once, where the ray meets it on average.
#ifndef VERDURE_CLOUD_MARCH_GLSL
#define VERDURE_CLOUD_MARCH_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/air.glsl"
#include "shaders/lib/cloud_body.glsl"
#include "shaders/lib/cloud_light.glsl"
#include "shaders/lib/math.glsl"

const int kCloudSteps = 40;
const float kOpaqueCloud = 0.07;  ///< A ray ends when no more than this share of it is left.
/// Clouds thin out this near the eye, so that a camera which happens to be in one still sees something.
const float kClearRoundEyeMetres = 300.0;

/// The distances at which a line over the round Earth sinks below a height above the sea, and rises above it
/// again. Both are 0 if it stays above.
vec2 crossingsOf(CameraBlock camera, float sine, float heightMetres) {
    float above = heightMetres - camera.altitudeMetres;
    float squared = square(sine) + 2.0 * above / kEarthRadiusMetres;
    float sum = max(abs(sine) + sqrt(max(squared, 0.0)), 1e-6);
    vec2 roots = vec2(2.0 * above / sum, -sum * kEarthRadiusMetres);
    return squared < 0.0 ? vec2(0.0) : max(sine > 0.0 ? roots.yx : -roots, 0.0);
}

/// The first stretch of a ray that lies within the layer.
vec2 stretchInLayer(CameraBlock camera, CloudBlock clouds, float sine) {
    vec2 base = crossingsOf(camera, sine, clouds.baseMetres);
    vec2 top = crossingsOf(camera, sine, clouds.baseMetres + clouds.thicknessMetres);
    return base.x > 0.0 ? vec2(top.x, base.x) : vec2(max(base.y, top.x), top.y);
}

struct CloudRay {
    vec3 direction;
    float pixelRadians;
    float rangeMetres;
    float endMetres;
    float clear;  ///< The share of it that is left.
    int steps;
};

bool goesOn(CloudRay ray) {
    return ray.steps < kCloudSteps && ray.rangeMetres < ray.endMetres && ray.clear > kOpaqueCloud;
}

/// Far clouds need fewer steps, but even from afar a steep ray takes many to cross the layer.
float farStrideMetres(CloudBlock clouds, CloudRay ray) {
    return min(0.003 * ray.rangeMetres, 0.03 * clouds.thicknessMetres / (abs(ray.direction.z) + 1e-3));
}

/// Strides are as long as the gap to the nearest cloud allows. They lengthen as they are used up.
float strideMetres(CloudBlock clouds, CloudRay ray, float gap) {
    float least =
        max(0.085 * clouds.sizeMetres, farStrideMetres(clouds, ray)) * (1.0 + 0.11 * float(ray.steps));
    return least + max(gap, 0.0) * clouds.sizeMetres * mix(0.85, 0.5, saturate(1.6 * abs(ray.direction.z)));
}

/// A stride that lands in a cloud is taken back to its fringe, or the edge would show where each stride fell.
void strideToCloud(CameraBlock camera, CloudBlock clouds, sampler3D billows, sampler2DArray grains,
                   inout CloudRay ray) {
    bool isNear = false;
    float gapBefore = kCloudFringe;
    float stride = 0.0;
    // The test comes last, since llvmpipe would run the body once more after a test that came first.
    do {
        float gap = -cloudAt(camera, clouds, billows, grains, ray.direction * ray.rangeMetres,
                             ray.rangeMetres * ray.pixelRadians)
                         .inside;
        isNear = gap < kCloudFringe;
        stride = isNear ? -stride * saturate((0.6 * kCloudFringe - gap) / (gapBefore - gap))
                        : strideMetres(clouds, ray, gap - kCloudFringe);
        gapBefore = gap;
        ray.rangeMetres += stride;
        ++ray.steps;
    } while (!isNear && goesOn(ray));
}

/// The depth over which a cloud thickens. Small clouds and low edges are thin. An edge also blurs where
/// pixels or strides are too coarse for it.
float rampOf(CloudBlock clouds, CloudPoint cloud, float footprintMetres) {
    float wispy = 1.0 - saturate(4.0 * cloud.rise);
    return clouds.softness * (1.0 + 2.0 * wispy) + 1.2 * wispy * (1.0 - saturate(cloud.mass)) +
           min(8.0 * footprintMetres / clouds.sizeMetres, 0.9);
}

/// Density rises evenly from 0 to 1 over `ramp`. This is its mean between two depths, so that an edge which
/// falls between steps is still smooth.
float meanDensity(float from, float to, float ramp) {
    vec2 depths = vec2(min(from, to), max(from, to) + 1e-3) / ramp;
    vec2 integrals = 0.5 * saturate(depths) * saturate(depths) + max(depths - 1.0, 0.0);
    return (integrals.y - integrals.x) / (depths.y - depths.x);
}

/// Goes on until the ray is out of the cloud or spent. It returns the mean range at which it was stopped.
float passThroughCloud(CameraBlock camera, CloudBlock clouds, sampler3D billows, sampler2DArray grains,
                       inout CloudRay ray) {
    vec2 met = vec2(ray.rangeMetres, 1.0) * 1e-6;
    float before = -kCloudFringe;
    float stride = strideMetres(clouds, ray, 0.0);
    bool isNear = true;
    do {
        vec3 point = ray.direction * ray.rangeMetres;
        float footprint = ray.rangeMetres * ray.pixelRadians;
        CloudPoint cloud = cloudAt(camera, clouds, billows, grains, point, footprint);
        float inside = cloud.inside + wispsAt(camera, clouds, billows, point, cloud, footprint);
        float ramp = rampOf(clouds, cloud, max(footprint, 0.22 * stride));
        float depth = kCloudExtinction * stride / clouds.sizeMetres * meanDensity(before, inside, ramp) *
                      smoothstep(0.5, 1.5, ray.rangeMetres / kClearRoundEyeMetres);
        float stopped = ray.rangeMetres < ray.endMetres ? ray.clear * (1.0 - exp(-depth)) : 0.0;
        float within = saturate(max(inside, before) / (abs(inside - before) + 1e-4));
        float back = inside > before ? within * (1.0 - 1.0 / (1.5 + 0.5 * depth)) : 0.6;
        met += stopped * vec2(ray.rangeMetres - back * stride, 1.0);
        ray.clear -= stopped;
        // The mean of two lumps would lie in the sunlit gap between them, so each is lit by itself.
        isNear = cloud.inside > -1.3 * kCloudFringe && (inside > 0.0 || met.y < 0.05);
        before = inside;
        stride = strideMetres(clouds, ray, 0.5 * abs(inside));
        ray.rangeMetres += stride;
        ++ray.steps;
    } while (isNear && goesOn(ray));
    return met.x / met.y;
}

/// The clouds that a ray has no steps left to find: their mean radiance, and the share of it that they stop.
vec4 cloudsBeyond(LightBlock light, CloudBlock clouds, CloudRay ray) {
    float way = max(ray.endMetres - ray.rangeMetres, 0.0) / (25.0 * clouds.sizeMetres);
    vec3 heaps = light.sunOnClouds * (0.12 + 0.12 * saturate(light.toSun.z)) + light.clearSky;
    return vec4(mix(heaps, deckRadiance(light, clouds, 0.0, ray.direction), clouds.deck),
                ray.steps < kCloudSteps ? 0.0 : 1.0 - exp(-way * clouds.cover));
}

/// Rays that all start together slice far clouds into layers, and rays that start at random speckle their
/// edges. So this share of a stride varies smoothly over the sky, which turns the slices into wisps.
float headStartOf(CameraBlock camera, sampler3D billows, vec3 direction) {
    return 3.0 * textureLod(billows, 14.0 * direction + 0.618034 * float(camera.roundIndex), 0.0).z - 1.0;
}

/// The light that clouds send to the eye from within `endMetres`, haze included, and in alpha their opacity.
vec4 cloudsAlong(CameraBlock camera, LightBlock light, CloudBlock clouds, sampler3D inscatterTable,
                 sampler2D transmittanceTable, sampler3D billows, sampler2DArray grains, vec3 direction,
                 float endMetres, float pixelRadians) {
    vec2 stretch = stretchInLayer(camera, clouds, direction.z);
    CloudRay ray = CloudRay(direction, pixelRadians, stretch.x, min(stretch.y, endMetres), 1.0, 0);
    ray.rangeMetres += headStartOf(camera, billows, direction) * farStrideMetres(clouds, ray);
    vec4 sum = vec4(0.0);  // Radiance and range, each times the share that was stopped.
    do {
        float before = ray.clear;
        strideToCloud(camera, clouds, billows, grains, ray);
        float range = passThroughCloud(camera, clouds, billows, grains, ray);
        float stopped = before - ray.clear;
        sum += stopped * vec4(cloudRadiance(camera, light, clouds, billows, grains, direction * range,
                                            direction, range * pixelRadians, stopped > 0.003),
                              range);
    } while (goesOn(ray));
    vec4 beyond = cloudsBeyond(light, clouds, ray);
    sum += ray.clear * beyond.a * vec4(beyond.rgb, ray.rangeMetres);
    float stopped = 1.0 - ray.clear * (1.0 - beyond.a);
    vec4 mean = sum / max(stopped, 1e-5);
    Air air = airAlong(light, inscatterTable, transmittanceTable, direction, mean.a);
    return saturate(stopped / (1.0 - kOpaqueCloud)) * vec4(mean.rgb * air.transmittance + air.inscatter, 1.0);
}

#endif
