#version 450
#extension GL_GOOGLE_include_directive : require

#include "shaders/frame/mesh_output.glsl"
#include "shaders/frame/mesh_vertex.glsl"

void main() {
    PlacedVertex vertex = placeVertex();
    handOn(vertex.anchor + vertex.offset, vertex.surface, vertex.instance, vertex.chance);
}
