#version 450
#extension GL_GOOGLE_include_directive : require
// Bends a prism's face into a third of a cylinder.

#include "shaders/frame/mesh_output.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/mesh_surface.glsl"

layout(quads, equal_spacing, ccw) in;
layout(location = 0) in StemCorner face[];

StemCorner alongRing(StemCorner a, StemCorner b, float share) {
    const float kArc = 2.0 * kPi / 3.0;
    vec2 weights = sin(kArc * vec2(1.0 - share, share)) / sin(kArc);
    MeshSurface between = blend(a.surface, b.surface, share);
    between.normal.xyz = weights.x * a.surface.normal.xyz + weights.y * b.surface.normal.xyz;
    between.tangent.xyz = weights.x * a.surface.tangent.xyz + weights.y * b.surface.tangent.xyz;
    return StemCorner(mix(a.anchor, b.anchor, share), weights.x * a.offset + weights.y * b.offset, between,
                      a.instance);
}

void main() {
    StemCorner lower = alongRing(face[0], face[1], gl_TessCoord.x);
    StemCorner upper = alongRing(face[3], face[2], gl_TessCoord.x);
    handOn(mix(lower.anchor + lower.offset, upper.anchor + upper.offset, gl_TessCoord.y),
           blend(lower.surface, upper.surface, gl_TessCoord.y), uint(lower.instance), 0.0);
}
