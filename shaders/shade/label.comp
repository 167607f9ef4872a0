#version 450
#extension GL_GOOGLE_include_directive : require
// What each pixel of a G-buffer with one sample a pixel shows.

#include "shaders/blocks.h"
#include "shaders/frame/card_point.glsl"
#include "shaders/frame/mesh_point.glsl"
#include "shaders/frame/records.glsl"
#include "shaders/frame/terrain_tiles.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/clumps.glsl"
#include "shaders/lib/identity.glsl"
#include "shaders/lib/leaf_light.glsl"
#include "shaders/lib/stand.glsl"
#include "shaders/lib/terrain_quads.glsl"
#include "shaders/records.h"

layout(local_size_x = 32, local_size_y = 8) in;
layout(std430, binding = kPictureBuffer) writeonly buffer Picture {
    PixelLabel labels[];
};

PixelLabel labelOf(float depthMetres, uint pixelClass, uint owner, vec3 normal) {
    normal = normalize(normal + vec3(0.0, 0.0, 1e-6));
    return PixelLabel(depthMetres, pixelClass << 24 | owner,
                      uvec2(packSnorm2x16(normal.xy), packSnorm2x16(vec2(normal.z, 0.0))));
}

PixelLabel plantLabel(uvec2 identity, vec3 position, float leaf, vec3 normal) {
    return labelOf(dot(position, camera.forward), leaf < 0.5 ? kTrunkClass : kFoliageClass, ownerOf(identity),
                   normal);
}

/// The far canopy is foliage where it hides more than half of the ground.
PixelLabel terrainLabel(uvec2 identity, Sight sight) {
    TerrainQuad quad = quadAt(ownerOf(identity));
    Site site = siteAt(unpackUnorm2x16(identity.y), quad.tileLayer);
    float asCanopy = 1.0 - shareDrawnSingly(sight.pixelsPerMetre, land.fadedPixelsPerMetre);
    float crowns = asCanopy * standDepth(land, site.cover, site.blend) *
                   standPath(land, sight.toViewer, site.normal, site.blend);
    bool water = materialOf(identity) == kWater;
    uint shown = water ? kWaterClass : (crowns > log(2.0) ? kFoliageClass : kGroundClass);
    bool onData = opacityOnData(land, site, quad, sight.pixelsPerMetre) >= 0.5;
    return labelOf(sight.depthMetres, onData ? shown : kSkyClass, kNoOwner,
                   levelFrameAt(camera, land, quad, unpackUnorm2x16(identity.y)) *
                       (water ? vec3(0.0, 0.0, 1.0) : site.normal));
}

PixelLabel labelAt(ivec2 at) {
    uvec2 identity = texelFetch(identities, at, 0).xy;
    Sight sight = sightThrough(camera, vec2(at) + 0.5, metresFromDepth(camera, texelFetch(depths, at, 0).x));
    uint material = materialOf(identity);
    if (material == kSky) return labelOf(0.0, kSkyClass, kNoOwner, vec3(0.0));
    if (material == kGrass)
        return labelOf(sight.depthMetres, kGrassClass, kNoOwner,
                       vec3(-shapeOf(clumpAt(ownerOf(identity))).gradient, 1.0));
    if (material == kMesh || material == kFoliage) {
        MeshPoint mesh = meshPointAt(at, identity, sight.toViewer);
        return plantLabel(identity, sight.position, mesh.leaf, mesh.normal);
    }
    if (material != kCard && material != kFarCard) return terrainLabel(identity, sight);
    PlantPoint baked = cardPointAt(instanceAt(ownerOf(identity)), identity, vec2(0.0), sight);
    return plantLabel(identity, sight.position, baked.leaf, baked.normal);
}

void main() {
    ivec2 size = camera.sizePixels - 2 * kMarginPixels;
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, size))) labels[pixel.y * size.x + pixel.x] = labelAt(pixel + kMarginPixels);
}
