// Reads back what a card or a splat left in the G-buffer.
#ifndef VERDURE_CARD_POINT_GLSL
#define VERDURE_CARD_POINT_GLSL

#include "shaders/frame/baked_views.glsl"
#include "shaders/frame/records.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/atlas.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/identity.glsl"
#include "shaders/lib/instances.glsl"
#include "shaders/lib/leaf_light.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/records.h"

/// Moves the sight's position from the card to where the baked point lies in the crown.
PlantPoint cardPointAt(PlantInstance plant, uvec2 identity, vec2 jitter, inout Sight sight) {
    vec3 at = vec3(uvOf(identity), modelAt(modelOf(plant.modelAndFlags)).layer);
    int mip = int(mipOf(identity));
    float depth;
    PlantPoint baked = bakedPoint(light, atlasAlbedo, atlasNormal, atlasOpenness, atlasTexel(at, mip, jitter),
                                  mip, turnBy(2.0 * kPi * float(extraOf(identity)) / kTurnSteps), depth);
    sight.position += sight.toViewer * depth * unpackHalf2x16(plant.stemScaleAndDepthRange).y;
    return baked;
}

#endif
