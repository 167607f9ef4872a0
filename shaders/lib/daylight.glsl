// Light from the sky, and the land's own shadows.
#ifndef VERDURE_DAYLIGHT_GLSL
#define VERDURE_DAYLIGHT_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/math.glsl"

const float kSunRadians = 0.00465;  ///< The radius of its disc.

vec3 ambientOn(LightBlock light, vec3 normal) {
    return max(light.ambient[3].rgb +
                   mat3(light.ambient[0].rgb, light.ambient[1].rgb, light.ambient[2].rgb) * normal,
               0.0);
}

/// `shadow` is from a sun tile.
float sunlightPastTerrain(vec2 shadow, float heightMetres) {
    return smoothstep(-shadow.y, shadow.y, heightMetres - shadow.x);
}

/// The light that the sky gives to level ground.
vec3 skylightOf(LightBlock light) {
    return light.ambient[3].rgb + light.ambient[2].rgb;
}

/// The sine of half the angle, seen from above, between a direction and the sun.
float bearingFromSun(LightBlock light, vec3 direction) {
    float lengths = sqrt(dot(direction.xy, direction.xy) * dot(light.toSun.xy, light.toSun.xy));
    return sqrt(saturate(0.5 - 0.5 * dot(direction.xy, light.toSun.xy) / max(lengths, 1e-9)));
}

#endif
