#version 450
#extension GL_GOOGLE_include_directive : require
// Adds each pixel of a block to the list of every material that it holds.

#include "shaders/blocks.h"
#include "shaders/frame/pixel_lists.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/identity.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

ivec2 pixelOfBlock(int index) {
    return ivec2(gl_GlobalInvocationID.xy) * ivec2(kBlockWidth, kBlockHeight) +
           ivec2(index % kBlockWidth, index / kBlockWidth);
}

/// For each material, four bits a pixel: its samples that show the material.
uint[kMaterials] samplesByMaterial() {
    uint shown[kMaterials];
    for (uint each = 0u; each < kMaterials; ++each) shown[each] = 0u;
    for (int index = 0; index < kBlockWidth * kBlockHeight; ++index) {
        ivec2 pixel = pixelOfBlock(index);
        uint bit = all(lessThan(pixel, camera.sizePixels)) ? 1u << 4 * index : 0u;
        for (int point = 0; point < camera.samplesAcross * camera.samplesAcross; ++point) {
            uint material =
                materialOf(texelFetch(identities, sampleOf(min(pixel, camera.sizePixels - 1), point), 0).xy);
            for (uint each = 0u; each < kMaterials; ++each)
                shown[each] |= each == material ? bit << point : 0u;
        }
    }
    return shown;
}

void append(uint material, uint shown) {
    uint pixels = (shown | shown >> 1 | shown >> 2 | shown >> 3) & 0x11111111u;
    if (pixels == 0u) return;
    uint count = uint(bitCount(pixels));
    uint next = atomicAdd(dispatches[material].w, count);
    atomicMax(dispatches[material].x, (next + count + kShadeGroupPixels - 1u) / kShadeGroupPixels);
    for (; pixels != 0u; pixels &= pixels - 1u) {
        int bit = findLSB(pixels);
        pixelLists[firstInList(material) + next++] = listEntry(pixelOfBlock(bit / 4), shown >> bit & 15u);
    }
}

void main() {
    uint shown[kMaterials] = samplesByMaterial();
    for (uint material = 0u; material < kMaterials; ++material) append(material, shown[material]);
}
