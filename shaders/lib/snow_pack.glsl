// The season's snow on the ground. Its amounts have no unit: the ground is white where they are positive.
#ifndef VERDURE_SNOW_PACK_GLSL
#define VERDURE_SNOW_PACK_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/daylight.glsl"

/// Crowns catch some of what falls.
float snowfallOn(float snow, float shelter) {
    return 3.2 * snow - 1.4 - 0.5 * shelter;
}

/// The rest slides off.
float mostSnowOn(float slope) {
    return 2.2 * (1.05 - slope);
}

/// The terrain does not rise with the snow, so whatever lies on the ground is sunk by this depth instead.
float snowDepthMetres(float snow, float shelter, float slope) {
    return 0.25 * max(min(snowfallOn(snow, shelter), mostSnowOn(slope)), 0.0);
}

/// The light that snow on the ground throws onto a surface. `ambientOn` holds only that of dark, bare land.
/// `sun` is the sunlight that gets past clouds and hills.
vec3 lightFromSnow(LightBlock light, float snow, vec3 sun, vec3 normal) {
    const float kAlbedoOverBareLand = 0.6;
    float white = smoothstep(-0.4, 0.4, snowfallOn(snow, 0.0));
    return kAlbedoOverBareLand * white * (0.5 - 0.5 * normal.z) *
           (sun * max(light.toSun.z, 0.0) + skylightOf(light));
}

#endif
