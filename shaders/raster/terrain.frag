#version 450
#extension GL_GOOGLE_include_directive : require
// variants: WATER REFLECTED

#include "shaders/blocks.h"
#include "shaders/frame/terrain_tiles.glsl"
#include "shaders/lib/identity.glsl"

layout(location = 0) in vec2 uv;
layout(location = 1) flat in uint quadIndex;
layout(location = 2) flat in float tileLayer;
layout(location = kIdentityOutput) out uvec2 identity;

void main() {
#ifdef WATER
    uint material = heightAndDepthAt(uv, tileLayer).y > 0.0 ? kWater : kGround;
#elif defined(REFLECTED)
    // A coarse mesh roofs over the shallows, and would hide what they should show. The land's own underside
    // shows only along the waterline; as water it is left unlit, and so dark.
    if (!gl_FrontFacing && heightAndDepthAt(uv, tileLayer).y > 0.0) discard;
    uint material = gl_FrontFacing ? kGround : kWater;
#else
    uint material = kGround;
#endif
    identity = uvec2(packOwner(material, 0u, quadIndex), packUnorm2x16(uv));
}
