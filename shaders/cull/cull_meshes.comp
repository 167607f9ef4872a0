#version 450
#extension GL_GOOGLE_include_directive : require
// Each group takes one draw, which names a run of the chosen meshes, and leaves in it those that the viewer
// needs, in their order. Culling single leaves as well would save only 5% of a view inside a forest.

#include "shaders/arguments.h"
#include "shaders/frame/records.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/culling.glsl"
#include "shaders/lib/instances.glsl"
#include "shaders/lib/pages.glsl"
#include "shaders/mesh_choice.h"
#include "shaders/records.h"

layout(local_size_x = kMeshesPerDraw) in;
layout(binding = kDepthGridUnit) uniform samplerBuffer depthGrid;
layout(binding = kChosenMeshUnit) uniform usamplerBuffer chosen;
layout(std430, binding = kListBuffer) writeonly buffer List {
    uint list[];
};
layout(std430, binding = kCommandBuffer) buffer Commands {
    DrawCommand commands[];
};
ARGUMENTS(NumberArgument, mostCells);  ///< See isCulled.

shared uint kept[kMeshesPerDraw];

void main() {
    uint own = gl_LocalInvocationIndex;
    uint count = commands[gl_WorkGroupID.x].instances;
    uint instance = texelFetch(chosen, int(commands[gl_WorkGroupID.x].baseInstance + min(own, count - 1u))).x;
    PlantPage page = pageAt(instance / uint(kPagePlants));
    Capsule capsule = capsuleOf(camera, land, plantOfPage(page, instance % uint(kPagePlants)), page);
    bool outOfSight = (flagsOf(instanceAt(instance).modelAndFlags) & raster.hiddenFlags & kOutOfSight) != 0u;
    bool needed = own < count && !outOfSight && !isCulled(raster, depthGrid, capsule, int(mostCells.number));
    kept[own] = uint(needed);
    barrier();

    if (own >= count) return;
    uint before = 0u;
    for (uint other = 0u; other < own; ++other) before += kept[other];
    if (needed) list[gl_WorkGroupID.x * kMeshesPerDraw + before] = instance;
    if (own == count - 1u) commands[gl_WorkGroupID.x].instances = before + uint(needed);
}
