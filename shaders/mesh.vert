#version 450
#extension GL_GOOGLE_include_directive : require
// variants: SHADOW

#include "shaders/lib/mesh_vertex.glsl"

layout(location = 0) flat out vec2 instanceAndChance;
layout(location = 1) out MeshSurface surface;

void main() {
    PlacedVertex vertex = placeVertex();
    instanceAndChance = vec2(vertex.instance, vertex.chance);
    surface = vertex.surface;
    bool hidden =
        (flagsOf(instanceAt(vertex.instance).modelAndFlags) & raster.hiddenFlags & kOffTheData) != 0u;
    gl_ClipDistance[0] = (vertex.anchor + vertex.offset).z - raster.floorMetres;
    gl_Position =
        hidden ? vec4(2.0, 2.0, 0.0, 1.0) : raster.clipFromWorld * vec4(vertex.anchor + vertex.offset, 1.0);
}
