#version 450
#extension GL_GOOGLE_include_directive : require
// variants: LLVMPIPE FAR

#include "shaders/blocks.h"
#include "shaders/frame/card_point.glsl"
#include "shaders/frame/records.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/card_detail.glsl"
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
    CardDetail detail = CardDetail(jitterOf(point.at), 1.0);
    if (kMaterial == kCard) {
        detail = cardDetailAt(plant, modelAt(modelOf(plant.modelAndFlags)), uvOf(point.identity),
                              detail.jitter, sight.pixelsPerMetre);
    }
    PlantPoint baked = cardPointAt(plant, point.identity, detail.jitter, sight);
    baked.albedo *= mix(1.0, detail.brightness, baked.leaf);
    return shadePlant(point, plant, baked, sight);
}
