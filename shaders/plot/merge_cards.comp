#version 450
#extension GL_GOOGLE_include_directive : require
// Puts the plotted cards into the G-buffer, wherever they are nearer than what was drawn. A compute shader
// cannot write a texture of depths, so all the depths go into a new one.

#include "shaders/card_plot.h"
#include "shaders/frame/card_outline.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/identity.glsl"
#include "shaders/lib/instances.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(std430, binding = kPictureBuffer) readonly buffer Target {
    uint target[];
};
layout(binding = kIdentityImage, rg32ui) writeonly uniform uimage2D mergedIdentities;
layout(binding = kDepthImage, r32f) writeonly uniform image2D mergedDepths;

uvec2 identityOfCard(uint owner, ivec2 at) {
    uint instance = ownerOf(uvec2(owner, 0u));
    Card card = cardOf(instance);
    Outline outline = outlineOf(card, (flagsOf(instanceAt(instance).modelAndFlags) & kSeenAsSplat) != 0u);
    vec3 scaled = scaledPointAt(outline, at - outline.first);
    return uvec2(owner, packTexel(max(outline.uv * scaled / scaled.z, 0.0), card.lookup.y));
}

void main() {
    ivec2 size = raster.viewportSamples;
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(at, size))) return;
    int place = at.y * size.x + at.x;
    float drawn = texelFetch(depths, at, 0).x;
    float plotted = uintBitsToFloat(target[place]);
    imageStore(mergedDepths, at, vec4(max(drawn, plotted)));
    if (plotted > drawn)
        imageStore(mergedIdentities, at, identityOfCard(target[place + size.x * size.y], at).xyxy);
}
