// Plants as their pages hold them.
#ifndef VERDURE_PAGES_GLSL
#define VERDURE_PAGES_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/culling.glsl"
#include "shaders/lib/terrain_quads.glsl"
#include "shaders/records.h"

uint modelNumberOf(PackedPlant plant, SpeciesRecord kind) {
    return kind.firstModel + 2u * variantOfKind(plant.kind) +
           (hasShed(plant.traits, kind.leaflessShare) ? 1u : 0u);
}

vec3 seaUnder(PackedPlant plant, PlantPage page) {
    vec2 uv = unpackUnorm2x16(plant.position);
    return page.origin + (uv.x * page.du + uv.y * page.dv);
}

/// Holds its mesh at any level, in any wind.
Capsule capsuleOf(CameraBlock camera, LandBlock land, PackedPlant plant, PlantPage page) {
    vec3 sea = seaUnder(plant, page);
    vec3 foot = sea + plant.elevationMetres * upFrom(camera, land, sea);
    vec2 size = unpackHalf2x16(plant.heightAndCrown);
    vec3 trunk = levelFrame(page.du, page.dv, upFrom(camera, land, sea)) *
                 vec3(kMaxLean * unpackSnorm4x8(plant.leanAndGround).xy, 1.0);
    return Capsule(foot, foot + size.x * trunk, plantReachMetres(size.x, size.y));
}

#endif
