#version 450
#extension GL_GOOGLE_include_directive : require
// The cascades' depth grids, from a sample of the points that the camera sees.

#include "shaders/blocks.h"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/shadow_maps.glsl"

layout(local_size_x = 64) in;
layout(std430, binding = kDepthGridBuffer) buffer Grid {
    uint cells[];  ///< Floats that are not negative, whose bits have the same order.
};

void noteReceiver(vec2 pixel, float depthMetres) {
    Sight sight = sightThrough(camera, pixel, depthMetres);
    if (shareFromMaps(shadows, sight, 0.95) == 0.0) return;

    // Neighbours take turns at the two cascades that may overlap here.
    Cascade cascade = cascadeAt(shadows, sight.depthMetres,
                                float((gl_GlobalInvocationID.x ^ gl_GlobalInvocationID.y) & 1u));
    vec3 at = placeInMap(shadows, cascade, sight.position, vec2(0.0));
    if (at.xy != saturate(at.xy)) return;
    ivec2 cell = min(ivec2(at.xy * float(kCascadeCells)), kCascadeCells - 1);
    atomicMin(cells[(int(cascade.layer) * kCascadeCells + cell.y) * kCascadeCells + cell.x],
              floatBitsToUint(max(at.z, 1e-9)));
}

void main() {
    // Staggered, so as to meet every row and column: at a grazing angle, a whole shadow can lie in one.
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    ivec2 pixel =
        min(block * kReceiverStridePixels + block.yx % kReceiverStridePixels, camera.sizePixels - 1);
    float depth = texelFetch(depths, pixel * camera.samplesAcross, 0).x;
    float metres = metresFromDepth(camera, depth);
    if (depth > 0.0) noteReceiver(vec2(pixel) + 0.5, metres);
    // Where there are shafts, the air on the way receives shadows too.
    float along = fract(dot(vec2(block), vec2(0.7548777, 0.5698403)));
    if (light.shafts > 0.0) noteReceiver(vec2(pixel) + 0.5, square(along) * min(metres, kShaftMetres));
}
