#version 450
#extension GL_GOOGLE_include_directive : require
// variants: SHADOW SPLAT LARGE SHADOW+SPLAT SHADOW+LARGE

#include "shaders/lib/coverage.glsl"
#include "shaders/lib/identity.glsl"

layout(binding = kAtlasCoverageUnit) uniform sampler2DArray atlasCoverage;

layout(location = 0) in vec2 uv;
layout(location = 1) flat in uint owner;
layout(location = 2) flat in vec4 lookup;
#ifndef SHADOW
layout(location = 0) out uvec2 identity;
#endif

void main() {
#ifdef LARGE
    if (!isCovered(textureLod(atlasCoverage, vec3(uv, lookup.x), 0.0).x, lookup.z, lookup.w)) discard;
#elif !defined(SPLAT)
    int mip = int(lookup.y);
    float coverage = texelFetch(atlasCoverage, ivec3(uv * float(kAtlasTexels >> mip), lookup.x), mip).x;
    if (!isCovered(coverage, lookup.z, lookup.w)) discard;
#endif
#ifndef SHADOW
    identity = uvec2(owner, packTexel(uv, lookup.y));
#endif
}
