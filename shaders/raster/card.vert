#version 450
#extension GL_GOOGLE_include_directive : require
// A corner of a plant's card, or of its splat.
// variants: SHADOW SPLAT

#include "shaders/frame/card_corners.glsl"
#include "shaders/frame/uniforms.glsl"

layout(binding = kCardListUnit) uniform usamplerBuffer list;

layout(location = 0) out vec2 uv;
layout(location = 1) flat out uint owner;
layout(location = 2) flat out vec4 lookup;

#ifdef SPLAT
const bool kSplat = true;
#else
const bool kSplat = false;
#endif

void main() {
    Card card = cardOf(texelFetch(list, gl_VertexID >> 2).x);
    vec2 shares = sharesOfCorner(card, gl_VertexID & 3, kSplat);
    vec3 position = positionOnCard(card, shares);
    gl_ClipDistance[0] = position.z - raster.floorMetres;
    gl_Position = raster.clipFromWorld * vec4(position, 1.0);
    uv = uvOnCard(card, shares, kSplat);
    owner = card.owner;
    lookup = card.lookup;
}
