// The end of a mesh's last stage before mesh.frag.
#ifndef VERDURE_MESH_OUTPUT_GLSL
#define VERDURE_MESH_OUTPUT_GLSL

#include "shaders/lib/dither.glsl"
#include "shaders/lib/identity.glsl"
#include "shaders/lib/mesh_surface.glsl"
#define VARYING out
#include "shaders/lib/mesh_varyings.glsl"

void handOn(vec3 position, MeshSurface surface, uint instance, float chance) {
    constants = uvec4(packOwner(kMesh, uint(part.y), instance), 0u, 0u, 0u);
    uv = surface.uv;
    normal = surface.normal;
    crownNormal = surface.crownNormal;
#ifdef MASKED
    constants.yzw = uvec3(floatBitsToUint(ditherPhase(chance)), packSnorm4x8(surface.tangent),
                          packUnorm4x8(vec4(surface.colour, part.z)));
#else
    tangent = surface.tangent;
    colour = vec4(surface.colour, part.z);
#endif
    gl_ClipDistance[0] = position.z - raster.floorMetres;
    gl_Position = raster.clipFromWorld * vec4(position, 1.0);
}

#endif
