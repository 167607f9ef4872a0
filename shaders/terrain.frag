#version 450
#extension GL_GOOGLE_include_directive : require

#include "shaders/lib/identity.glsl"

layout(location = 0) in vec2 uv;
layout(location = 1) flat in uint quadIndex;
layout(location = 0) out uvec2 identity;

void main() {
    identity = uvec2(packOwner(kGround, 0u, quadIndex), packUnorm2x16(uv));
}
