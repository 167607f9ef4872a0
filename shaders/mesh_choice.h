// What the device needs to choose which plants are meshes, for C++ and GLSL alike.
#ifndef VERDURE_MESH_CHOICE_H
#define VERDURE_MESH_CHOICE_H

#include "shaders/bindings.h"

#ifdef __cplusplus
namespace verdure::gpu {
#endif

CONSTANT uint kMeshLevels = 5U;
/// Past this many, the smallest stay cards.
CONSTANT uint kMaxMeshes = 6000U;
/// Each plant changes level at a size of its own, within this ratio of the rule, so that no ring shows.
CONSTANT float kSizeJitter = 0.18F;
/// A placed plant is what its picture is about, and there are few of them.
CONSTANT float kPlacedPlantBoost = 4.0F;

/// Sizes are counted in classes about 1% apart, from the largest.
CONSTANT uint kSizeClasses = 2048U;
CONSTANT uint kMeshesPerDraw = 64U;

/// A page whose first `count` plants may be meshes. The camera draws only the first `seen`.
struct MeshCandidates {
    uint page;
    uint count;
    uint seen;
    uint mayCast;
};

struct MeshChoiceBlock {
    mat4 cameraFromWorld;   ///< To clip space.
    mat4 sunFromWorld;      ///< The same, round all the cascades that are fine enough to show leaves.
    vec4 finerLevelPixels;  ///< See Detail.
    float lastLevelPixels;
    uint lastCasterLevel;
    uint sizeClasses;  ///< Only so many are taken.
    uint models;
};

/// Batches run from the camera's to the sun's, and from the finest level, which is the nearest.
FUNCTION uint meshBatch(bool casts, uint level, uint model, uint models) {
    return ((casts ? kMeshLevels : 0U) + level) * models + model;
}

#ifdef __cplusplus
}  // namespace verdure::gpu
#endif

#endif
