#version 450
#extension GL_GOOGLE_include_directive : require
// Makes a cascade's map from the cards that were plotted and the meshes that were drawn.

#include "shaders/arguments.h"
#include "shaders/frame/uniforms.glsl"

layout(local_size_x = 32, local_size_y = 8) in;
layout(std430, binding = kPictureBuffer) readonly buffer Target {
    float plotted[];
};
layout(binding = kDepthImage, r16) writeonly uniform image2DArray mergedMaps;
ARGUMENTS(ShadowMergeArguments, arguments);

void main() {
    ivec3 at = ivec3(gl_GlobalInvocationID.xy, arguments.layer);
    if (max(at.x, at.y) >= arguments.sideTexels) return;
    float drawn = arguments.hasMeshes != 0u ? texelFetch(cascadeMaps, at, 0).x : 0.0;
    imageStore(mergedMaps, at, vec4(max(drawn, plotted[at.y * arguments.sideTexels + at.x])));
}
