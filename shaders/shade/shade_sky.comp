#version 450
#extension GL_GOOGLE_include_directive : require
// variants: CLOUDS ALOFT

#include "shaders/blocks.h"
#include "shaders/frame/air_textures.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/air.glsl"
#include "shaders/lib/aloft.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/cloud_march.glsl"
#include "shaders/lib/cloud_sheets.glsl"
#include "shaders/lib/math.glsl"

const uint kMaterial = kSky;
#include "shaders/frame/shade_pixel.glsl"
#include "shaders/lib/daylight.glsl"

/// Far below the real 46,000, which would only make its edge jagged.
const float kSunBrightness = 60.0;

bool isSmooth(float firstMetres, float lastMetres) {
    return true;
}

Shading shade(Sample point) {
    vec3 direction = -point.sight.toViewer;
    float pixelRadians = isOrthographic(camera) ? 1e-3 : 1.0 / camera.pixelScale;
#ifdef ALOFT
    Air air = airAloft(camera, bySunHeight, light.toSun, globe.floorMetres, globe.hazePerMetre,
                       sightThrough(camera, (vec2(point.at) + 0.5) / float(camera.samplesAcross), 1.0),
                       kUnknownAltitude, true);
#else
    Air air = airAlong(light, inscatterTable, transmittanceTable, direction, 1e9);
#endif
    float fromSun = distance(direction, light.toSun);
    float disc = saturate(0.5 + (kSunRadians - fromSun) / pixelRadians);
    float glare = 0.04 / pow(1.0 + square(fromSun / (4.0 * kSunRadians)), 1.5);
    vec3 sun = air.transmittance * kSunBrightness * (disc + glare);
#ifdef CLOUDS
    vec4 cloud = cloudsAlong(camera, light, clouds, inscatterTable, transmittanceTable, billows, grains,
                             direction, 1e9, pixelRadians);
    vec3 behind = withSheets(camera, light, clouds, grains, air, direction, pixelRadians) + sun;
    vec3 sky = cloud.rgb + (1.0 - cloud.a) * behind;
#else
    vec3 sky = air.inscatter + sun;
#endif
    return Shading(sky, 0.0, 1.0);
}
