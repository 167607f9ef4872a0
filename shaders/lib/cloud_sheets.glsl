// Cirrus and patches of altocumulus. They are too thin to need a march, or to cast a shadow.
#ifndef VERDURE_CLOUD_SHEETS_GLSL
#define VERDURE_CLOUD_SHEETS_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/air.glsl"
#include "shaders/lib/cloud_march.glsl"
#include "shaders/lib/clouds.glsl"
#include "shaders/lib/math.glsl"

const float kCirrusOverBaseMetres = 6000.0;
const float kAltocumulusOverBaseMetres = 3200.0;

/// Where a ray meets a sheet from below.
struct SheetPoint {
    vec2 place;  ///< In periods.
    float footprintMetres;
    float shown;  ///< A sheet fades into the haze at the horizon.
};

SheetPoint sheetPointOf(CameraBlock camera, CloudBlock clouds, vec3 direction, float overBaseMetres,
                        float pixelRadians) {
    float heightMetres = clouds.baseMetres + overBaseMetres;
    float range = crossingsOf(camera, direction.z, heightMetres).y;
    return SheetPoint(
        clouds.eyeInNoise + direction.xy * range / clouds.periodMetres,
        range * pixelRadians * inversesqrt(max(direction.z, 0.01)),
        smoothstep(0.0, 0.09, direction.z) * saturate((heightMetres - camera.altitudeMetres) / 500.0));
}

/// A soft veil. The wind combs it into fibres in some places, and in others it breaks up into flecks.
float cirrusOpacity(CloudBlock clouds, sampler2DArray grains, SheetPoint point) {
    vec2 place = turned(point.place + 0.31, clouds.streakTurn);
    vec4 broad = cloudMapAt(clouds, grains, place, vec2(1.0, 0.0), max(2.0 * point.footprintMetres, 110.0));
    vec4 fine = cloudMapAt(clouds, grains, place * vec2(2.0, 3.0) + 0.035 * broad.w + 0.004 * broad.x,
                           vec2(1.0, 0.0), 2.5 * point.footprintMetres);
    float combed = smoothstep(-0.8, 1.2, broad.z + 0.5 * fine.w);
    float grain = mix(0.8 * fine.x + 0.45 * fine.y, fine.z + 0.3 * fine.y, combed);
    float mass = 0.85 * broad.w + 0.25 * broad.z + 0.2 * broad.x + 0.25 * fine.w + 0.18 * grain -
                 clouds.sheetThresholds.x;
    float depth = 0.06 * square(max(mass + 1.0, 0.0)) * max(1.0 + 0.12 * grain, 0.0);
    return point.shown * 0.7 * depth / (1.0 + depth);
}

/// Its optical depth, in cloudlets that merge towards the middle of each patch.
float altocumulusDepth(CloudBlock clouds, sampler2DArray grains, SheetPoint point) {
    vec4 broad = cloudMapAt(clouds, grains, point.place + 0.67, vec2(0.0, 1.0), 2.0 * point.footprintMetres);
    vec4 fine = cloudMapAt(clouds, grains, point.place + 0.0005 * broad.yx, 4.0 * clouds.streakTurn.yx,
                           point.footprintMetres);
    float sheet = 0.95 * broad.w + 0.15 * broad.x + 0.2 * fine.w - clouds.sheetThresholds.y;
    float cells = 0.17 * fine.y + 0.13 * broad.y + 0.14 * fine.x;
    return point.shown * smoothstep(-0.5, 0.9, sheet) * square(max(0.35 + cells + 0.3 * sheet, 0.0));
}

/// Nearly all the haze lies below the sheets, so they add to the light of the sky's `air` and hide little of
/// it.
vec3 withSheets(CameraBlock camera, LightBlock light, CloudBlock clouds, sampler2DArray grains, Air air,
                vec3 direction, float pixelRadians) {
    float forwards = 0.07 / pow(1.49 - 1.4 * dot(direction, light.toSun), 1.5);
    float cirrus = cirrusOpacity(
        clouds, grains, sheetPointOf(camera, clouds, direction, kCirrusOverBaseMetres, pixelRadians));
    float depth = altocumulusDepth(
        clouds, grains, sheetPointOf(camera, clouds, direction, kAltocumulusOverBaseMetres, pixelRadians));
    vec3 hidden = 0.6 * air.inscatter - 0.6 * light.clearSky;
    vec3 sky = air.inscatter + cirrus * air.transmittance * (clouds.sunOnSheets * (0.42 + forwards) - hidden);
    vec3 cloudlet = clouds.sunOnSheets * (0.4 + forwards) / (1.0 + 0.5 * depth);
    return mix(sky, air.inscatter + air.transmittance * (cloudlet - hidden), 1.0 - exp(-depth));
}

#endif
