#version 450
#extension GL_GOOGLE_include_directive : require
// variants: SHADOW MASKED MASKED+SHADOW MASKED+LLVMPIPE CLOSE CLOSE+MASKED CLOSE+MASKED+LLVMPIPE

#include "shaders/bindings.h"
#include "shaders/lib/identity.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/mesh_surface.glsl"
#ifdef CLOSE
#include "shaders/frame/close_sections.glsl"
#endif
#ifdef MASKED
#include "shaders/frame/coverage.glsl"
#endif

layout(binding = kMaterialMaskUnit) uniform sampler2DArray masks;

layout(location = 0) flat in uvec3 constants;  ///< See mesh_output.glsl.
layout(location = 1) in MeshSurface surface;
#ifndef SHADOW
layout(location = kIdentityOutput) out uvec2 identity;
layout(location = kMeshDetailOutput) out uvec4 detail;
#endif

/// Between the footprint's long and short sides, in place of anisotropic filtering.
float mipAt(vec2 uv) {
    vec2 texels = uv * float(textureSize(masks, 0).x);
    vec2 sides = vec2(dot(dFdx(texels), dFdx(texels)), dot(dFdy(texels), dFdy(texels)));
    return 0.25 * log2(max(sides.x, sides.y) * (min(sides.x, sides.y) + 0.1 * max(sides.x, sides.y)) + 1e-12);
}

void main() {
    vec2 uv = surface.uv;
    uint layer = extraOf(constants.xx);
    uint owner = constants.x;
    float level = mipAt(uv);
#ifdef CLOSE
    enterCloseSection(float(textureSize(masks, 0).x), uv, layer, level);
    owner = packOwner(materialOf(constants.xx), layer, ownerOf(constants.xx));
#endif
    float mip = clamp(round(level), 0.0, 7.0);
#ifdef MASKED
    cutOut(textureLod(masks, vec3(uv, layer), mip).x, uintBitsToFloat(constants.y),
           saturate(0.5 + 0.5 * level));
#endif
#ifndef SHADOW
    identity = uvec2(owner, packTexel(uv, mip));
    detail = uvec4(packSnorm4x8(surface.normal), packSnorm4x8(surface.tangent),
                   packSnorm4x8(surface.crownNormal), packUnorm4x8(vec4(surface.colour, constants.z)));
#endif
}
