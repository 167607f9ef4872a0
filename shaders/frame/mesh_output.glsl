// The end of a mesh's last stage before mesh.frag.
#ifndef VERDURE_MESH_OUTPUT_GLSL
#define VERDURE_MESH_OUTPUT_GLSL

#include "shaders/blocks.h"
#include "shaders/frame/mesh_part.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/dither.glsl"
#include "shaders/lib/identity.glsl"
#include "shaders/lib/mesh_surface.glsl"

/// Its owner, its dither's phase, and 1 if only the front is drawn.
layout(location = 0) flat out uvec3 constants;
layout(location = 1) out MeshSurface surface;

void handOn(vec3 position, MeshSurface own, uint instance, float chance) {
    uint material = part.w > 0.0 && part.z == 0.0 ? kFoliage : kMesh;
    constants = uvec3(packOwner(material, uint(part.y), instance),
                      floatBitsToUint(ditherPhase(raster, chance)), part.z);
    surface = own;
    gl_ClipDistance[0] = position.z - raster.floorMetres;
    gl_Position = raster.clipFromWorld * vec4(position, 1.0);
}

#endif
