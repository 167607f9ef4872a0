#version 450
#extension GL_GOOGLE_include_directive : require
// Adds each screen tile to the list of every material that it holds.

#include "shaders/lib/screen_tiles.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 tile = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(tile, screenTiles()))) return;
    int side = kScreenTilePixels * camera.samplesAcross;
    ivec2 last = camera.sizePixels * camera.samplesAcross - 1;
    uint held = 0u;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) held |= 1u << materialOf(texelFetch(identities, min(tile * side + ivec2(x, y), last), 0).xy);
    }
    for (uint material = 0u; material < kMaterials; ++material) {
        if ((held >> material & 1u) != 0u) tileLists[firstInList(material) + atomicAdd(dispatches[material].x, 1u)] = uint(tile.x | tile.y << 16);
    }
}
