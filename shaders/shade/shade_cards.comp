#version 450
#extension GL_GOOGLE_include_directive : require
// variants: LLVMPIPE FAR

#include "shaders/blocks.h"
#include "shaders/frame/card_point.glsl"
#include "shaders/frame/records.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/identity.glsl"
#include "shaders/lib/leaf_light.glsl"
#include "shaders/lib/plant_light.glsl"
#include "shaders/records.h"

#ifdef FAR
const uint kMaterial = kFarCard;
#else
const uint kMaterial = kCard;
#endif
#include "shaders/frame/shade_plant.glsl"

Shading shade(Sample point) {
    PlantInstance plant = instanceAt(ownerOf(point.identity));
    Sight sight = point.sight;
    PlantPoint baked = cardPointAt(plant, point.identity, jitterOf(point.at), sight);
    return shadePlant(point, plant, baked, sight);
}
