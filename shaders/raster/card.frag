#version 450
#extension GL_GOOGLE_include_directive : require
// variants: SHADOW SPLAT LARGE SHADOW+SPLAT SHADOW+LARGE LLVMPIPE

#include "shaders/bindings.h"
#include "shaders/lib/card.glsl"
#include "shaders/lib/identity.glsl"
#ifndef SPLAT
#include "shaders/frame/coverage.glsl"
#endif

layout(binding = kAtlasCoverageUnit) uniform sampler2DArray atlasCoverage;

layout(location = 0) in vec2 uv;
layout(location = 1) flat in uint owner;
layout(location = 2) flat in vec4 lookup;
#ifndef SHADOW
layout(location = kIdentityOutput) out uvec2 identity;
#endif

void main() {
#ifdef LARGE
    cutOut(cardCoverage(atlasCoverage, uv, lookup.xy, true), lookup.z, lookup.w);
#elif !defined(SPLAT)
    cutOut(cardCoverage(atlasCoverage, uv, lookup.xy, false), lookup.z, lookup.w);
#endif
#ifndef SHADOW
    identity = uvec2(owner, packTexel(uv, lookup.y));
#endif
}
