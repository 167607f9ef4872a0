// For each material, the pixels that hold it, and the dispatch that covers them.
#ifndef VERDURE_PIXEL_LISTS_GLSL
#define VERDURE_PIXEL_LISTS_GLSL

#include "shaders/blocks.h"
#include "shaders/frame/uniforms.glsl"

layout(std430, binding = kPixelListBuffer) buffer PixelLists {
    uvec4 dispatches[kMaterials];  ///< And in w, the list's length.
    uint pixelLists[];
};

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

ivec2 firstSampleOf(uint entry) {
    return sampleOf(pixelOfEntry(entry), findLSB(entry));
}

/// Interleaved gradient noise (Jimenez 2014) and the R2 sequence, anchored to the whole picture.
vec2 chanceAt(ivec2 at, int stride) {
    vec2 place = vec2((at + camera.originPixels * camera.samplesAcross) / stride & 1023);
    vec2 pattern = vec2(52.9829189 * fract(dot(place, vec2(0.06711056, 0.00583715))),
                        dot(place, vec2(0.7548777, 0.5698403)));
    return fract(pattern + float(camera.roundIndex) * vec2(0.618034, 0.414214));
}

#endif
