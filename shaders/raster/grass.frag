#version 450
#extension GL_GOOGLE_include_directive : require
// variants: BLADES LLVMPIPE

#include "shaders/bindings.h"
#include "shaders/frame/coverage.glsl"
#include "shaders/lib/identity.glsl"
#include "shaders/lib/math.glsl"

layout(binding = kClumpMaskUnit) uniform sampler2DArray masks;

layout(location = 0) in vec2 uv;
layout(location = 1) flat in uint owner;
layout(location = 2) flat in vec4 lookup;
layout(location = kIdentityOutput) out uvec2 identity;

void main() {
#ifdef BLADES
    float coverage = 1.0;
#else
    float coverage = textureLod(masks, vec3(uv, lookup.x), lookup.y).x;
#endif
    cutOut(coverage * lookup.w, lookup.z, lookup.w < 1.0 ? 1.0 : saturate(0.4 + 0.3 * lookup.y));
    identity = uvec2(owner, packTexel(uv, lookup.y));
}
