#version 450
#extension GL_GOOGLE_include_directive : require
// Puts the chosen meshes in order, so that no picture depends on which thread listed first, and marks their
// plants. They are few enough for each to find its place by counting those before it.

#include "shaders/arguments.h"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/mesh_entries.glsl"
#include "shaders/mesh_choice.h"

layout(local_size_x = kMeshesPerDraw) in;
layout(binding = kSpanUnit) uniform usamplerBuffer entries;
ARGUMENTS(MeshSortArguments, arguments);
layout(std430, binding = kListBuffer) writeonly buffer Sorted {
    uint instances[];
};
layout(std430, binding = kTallyBuffer) buffer Marks {
    uint marks[];  ///< See flagsFor in prepare_plants.comp.
};

void main() {
    int count = int(arguments.entries);
    if (gl_GlobalInvocationID.x >= count) return;
    uvec2 own = texelFetch(entries, int(gl_GlobalInvocationID.x)).xy;
    uint place = 0u;
    for (int index = 0; index < count; ++index) {
        uvec2 other = texelFetch(entries, index).xy;
        place += uint(other.x == own.x ? other.y < own.y : other.x < own.x);
    }
    uint instance = instanceOfEntry(own);
    instances[place] = instance;

    uint word = instance / uint(kPagePlants) * 4u + instance / 32u % 2u;
    atomicOr(marks[word], 1u << instance % 32u);
    if (isCasterEntry(own, arguments.models)) atomicOr(marks[word + 2u], 1u << instance % 32u);
}
