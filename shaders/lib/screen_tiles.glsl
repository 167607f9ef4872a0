// For each material, the screen tiles that hold it, and the dispatch that covers them.
#ifndef VERDURE_SCREEN_TILES_GLSL
#define VERDURE_SCREEN_TILES_GLSL

#include "shaders/lib/identity.glsl"
#include "shaders/lib/uniforms.glsl"

layout(std430, binding = kScreenTileBuffer) buffer ScreenTiles {
    uvec4 dispatches[kMaterials];
    uint tileLists[];
};
layout(binding = kIdentityUnit) uniform usampler2D identities;

ivec2 screenTiles() {
    return (camera.sizePixels + kScreenTilePixels - 1) / kScreenTilePixels;
}

uint firstInList(uint material) {
    return material * uint(screenTiles().x * screenTiles().y);
}

#endif
