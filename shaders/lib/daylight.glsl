// Light from the sky, and the land's own shadows.
#ifndef VERDURE_DAYLIGHT_GLSL
#define VERDURE_DAYLIGHT_GLSL

#include "shaders/lib/uniforms.glsl"

vec3 ambientOn(vec3 normal) {
    return max(light.ambient[3].rgb +
                   mat3(light.ambient[0].rgb, light.ambient[1].rgb, light.ambient[2].rgb) * normal,
               0.0);
}

/// `shadow` is from a sun tile.
float sunlightPastTerrain(vec2 shadow, float heightMetres) {
    return smoothstep(-shadow.y, shadow.y, heightMetres - shadow.x);
}

#endif
