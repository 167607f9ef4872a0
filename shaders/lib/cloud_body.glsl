// The shape of the main layer of cloud: flat bases, and lumpy tops that rise with the mass of its plan.
#ifndef VERDURE_CLOUD_BODY_GLSL
#define VERDURE_CLOUD_BODY_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/clouds.glsl"
#include "shaders/lib/math.glsl"

struct CloudPoint {
    float inside;  ///< About how far the point is within a cloud, in units of the clouds' size.
    float mass;
    float rise;    ///< From 0 at the base to 1 at the highest tops.
    vec4 billows;  ///< The coarse ones.
};

/// In deviations. See render/bake/billows.hpp.
vec4 billowsAt(CameraBlock camera, CloudBlock clouds, sampler3D billows, vec3 point, float repeats) {
    vec3 at =
        vec3(clouds.eyeInNoise, 0.0) + (point + vec3(0.0, 0.0, camera.altitudeMetres)) / clouds.periodMetres;
    return 6.0 * textureLod(billows, repeats * at, 0.0) - 3.0;
}

CloudPoint cloudAt(CameraBlock camera, CloudBlock clouds, sampler3D billows, sampler2DArray grains,
                   vec3 point, float footprintMetres) {
    float heightMetres = camera.altitudeMetres - clouds.baseMetres + point.z +
                         dot(point.xy, point.xy) / (2.0 * kEarthRadiusMetres);
    float rise = heightMetres / clouds.thicknessMetres;
    float mass = cloudMass(clouds, grains, point.xy, footprintMetres);
    vec4 coarse = billowsAt(camera, clouds, billows, point, clouds.billowRepeats.x);
    float lumps =
        mix(0.13 * coarse.x + 0.19 * coarse.y, 0.27 * coarse.x + 0.08 * coarse.y, saturate(4.0 * rise));
    float underTop = mass / (1.0 + 0.3 * max(mass, 0.0)) - rise * (1.5 + 1.3 * rise) + lumps;
    float overBase = 1.3 * heightMetres / clouds.sizeMetres - 0.12 + 0.04 * (coarse.x + coarse.y);
    return CloudPoint(min(underTop, overBase), mass, rise, coarse);
}

/// Wisps move a cloud's edge by up to about this much of its size.
const float kCloudFringe = 0.17;

/// Wisps are finer than a ray's strides, and would speckle an edge. So they are drawn out along the line of
/// sight, where that cannot be seen, by moving each point towards the nearest of some shells round the eye.
vec3 towardsShell(vec3 point) {
    float octaves = 0.5 * log2(dot(point, point) + 1.0);
    return point * mix(exp2(round(octaves) - octaves), 1.0, 0.2);
}

/// What fine detail adds to `inside`. Rising tops are knobbly, and lower down a cloud frays as it evaporates.
float wispsAt(CameraBlock camera, CloudBlock clouds, sampler3D billows, vec3 point, CloudPoint cloud,
              float footprintMetres) {
    float knobbly = saturate(5.0 * cloud.rise - 1.5 * clouds.softness);
    vec3 bend = mix(0.07, 0.02, knobbly) * clouds.sizeMetres * cloud.billows.zwy;
    vec4 fine = billowsAt(camera, clouds, billows, towardsShell(point) + bend, clouds.billowRepeats.y);
    float shown = saturate(1.4 - 8.0 * footprintMetres / clouds.sizeMetres);
    return shown * mix(0.075 * fine.y, 0.065 * fine.x + 0.025 * fine.y, knobbly);
}

#endif
