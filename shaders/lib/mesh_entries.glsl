// The plants that are chosen as meshes: one entry for the camera, one for the sun, or both.
#ifndef VERDURE_MESH_ENTRIES_GLSL
#define VERDURE_MESH_ENTRIES_GLSL

#include "shaders/blocks.h"
#include "shaders/mesh_choice.h"

/// No two are equal, and they sort into batches, each from its largest plant.
uvec2 meshEntry(uint batch, uint sizeClass, uint instance) {
    return uvec2(batch, sizeClass << kInstanceBits | instance);
}

uint instanceOfEntry(uvec2 entry) {
    return bitfieldExtract(entry.y, 0, kInstanceBits);
}

bool isCasterEntry(uvec2 entry, uint models) {
    return entry.x >= meshBatch(true, 0u, 0u, models);
}

#endif
