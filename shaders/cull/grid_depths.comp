#version 450
#extension GL_GOOGLE_include_directive : require
// The camera's depth grid.

#include "shaders/blocks.h"
#include "shaders/frame/uniforms.glsl"

layout(local_size_x = 64) in;
layout(std430, binding = kDepthGridBuffer) writeonly buffer Grid {
    float cells[];
};

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    ivec2 count = ivec2(ceil(raster.gridScale));
    if (any(greaterThanEqual(cell, count))) return;
    ivec2 last = textureSize(depths, 0) - 1;
    float farthest = 1.0;
    for (int y = 0; y < kGridCellSamples && farthest > 0.0; ++y) {
        for (int x = 0; x < kGridCellSamples; ++x)
            farthest =
                min(farthest, texelFetch(depths, min(cell * kGridCellSamples + ivec2(x, y), last), 0).x);
    }
    cells[cell.y * count.x + cell.x] = farthest;
}
