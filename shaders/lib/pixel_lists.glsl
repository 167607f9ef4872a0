// For each material, the pixels that hold it, and the dispatch that covers them.
#ifndef VERDURE_PIXEL_LISTS_GLSL
#define VERDURE_PIXEL_LISTS_GLSL

#include "shaders/lib/identity.glsl"
#include "shaders/lib/uniforms.glsl"

layout(std430, binding = kPixelListBuffer) buffer PixelLists {
    uvec4 dispatches[kMaterials];  ///< And in w, the list's length.
    uint pixelLists[];
};
layout(binding = kIdentityUnit) uniform usampler2D identities;

uint firstInList(uint material) {
    return material * uint(camera.sizePixels.x * camera.sizePixels.y);
}

/// `samples` has a bit for each that shows the list's material.
uint listEntry(ivec2 pixel, uint samples) {
    return uint(pixel.x | pixel.y << 14) << 4 | samples;
}

ivec2 pixelOfEntry(uint entry) {
    return ivec2(entry >> 4 & 16383u, entry >> 18);
}

ivec2 sampleOf(ivec2 pixel, int index) {
    return pixel * camera.samplesAcross + ivec2(index & 1, index >> 1);
}

#endif
