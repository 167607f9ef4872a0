#version 450
#extension GL_GOOGLE_include_directive : require

#include "shaders/frame/mesh_vertex.glsl"
#include "shaders/lib/mesh_surface.glsl"

layout(location = 0) out StemCorner corner;

void main() {
    PlacedVertex vertex = placeVertex();
    corner = StemCorner(vertex.anchor, vertex.offset, vertex.surface, float(vertex.instance));
}
