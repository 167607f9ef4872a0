#version 450
#extension GL_GOOGLE_include_directive : require
// Bends a prism's face into a third of a cylinder.

#include "shaders/lib/mesh_surface.glsl"
#include "shaders/lib/uniforms.glsl"

layout(quads, equal_spacing, ccw) in;
layout(location = 0) in StemCorner face[];
layout(location = 0) flat out vec2 instanceAndChance;
layout(location = 1) out MeshSurface surface;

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
    instanceAndChance = vec2(lower.instance, 0.0);
    surface = blend(lower.surface, upper.surface, gl_TessCoord.y);
    vec3 position = mix(lower.anchor + lower.offset, upper.anchor + upper.offset, gl_TessCoord.y);
    gl_ClipDistance[0] = position.z - raster.floorMetres;
    gl_Position = raster.clipFromWorld * vec4(position, 1.0);
}
