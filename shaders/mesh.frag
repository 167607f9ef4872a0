#version 450
#extension GL_GOOGLE_include_directive : require
// variants: SHADOW MASKED MASKED+SHADOW

#include "shaders/lib/coverage.glsl"
#include "shaders/lib/identity.glsl"
#include "shaders/lib/mesh_surface.glsl"

layout(binding = kMaterialMaskUnit) uniform sampler2DArray masks;

layout(location = 0) flat in vec2 instanceAndChance;
layout(location = 1) in MeshSurface surface;
#ifndef SHADOW
layout(location = 0) out uvec2 identity;
layout(location = 1) out uvec4 detail;
#endif

/// Between the footprint's long and short sides, in place of anisotropic filtering.
float mipAt(vec2 uv) {
    vec2 texels = uv * float(textureSize(masks, 0).x);
    vec2 sides = vec2(dot(dFdx(texels), dFdx(texels)), dot(dFdy(texels), dFdy(texels)));
    return 0.25 * log2(max(sides.x, sides.y) * (min(sides.x, sides.y) + 0.1 * max(sides.x, sides.y)) + 1e-12);
}

void main() {
    float level = mipAt(surface.uv);
    float mip = clamp(round(level), 0.0, 7.0);
#ifdef MASKED
    float coverage = textureLod(masks, vec3(surface.uv, part.y), mip).x;
    if (!isCovered(coverage, instanceAndChance.y, saturate(0.5 + 0.5 * level))) discard;
#endif
#ifndef SHADOW
    identity = uvec2(packOwner(kMesh, uint(part.y), uint(instanceAndChance.x)), packTexel(surface.uv, mip));
    detail = uvec4(packSnorm4x8(surface.normal), packSnorm4x8(surface.tangent),
                   packSnorm4x8(surface.crownNormal), packUnorm4x8(vec4(surface.colour, part.z)));
#endif
}
