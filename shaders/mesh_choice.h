// What the device needs to choose which plants are meshes, for C++ and GLSL alike.
#ifndef VERDURE_MESH_CHOICE_H
#define VERDURE_MESH_CHOICE_H

#include "shaders/bindings.h"
#include "shaders/records.h"

#ifdef __cplusplus
#include "render/core/hash.hpp"

namespace verdure::gpu {
using glm::clamp, glm::log2, glm::max, glm::min, glm::sqrt;
#else
#include "shaders/lib/math.glsl"
#endif

CONSTANT uint kMeshLevels = 5U;
/// Each plant changes level at a size of its own, within this ratio of the rule, so that no ring shows.
CONSTANT float kSizeJitter = 0.18F;
/// A placed plant is what its picture is about, and there are few of them.
CONSTANT float kPlacedPlantBoost = 4.0F;

/// The views of a round plant share the atlas at a coarser scale than those of a slender one, and would blur.
CONSTANT float kRoundPlantBoost = 1.5F;
/// A bush or a seedling stands among sharp blades of grass, beside which its card's blur shows sooner.
CONSTANT float kLowPlantBoost = 2.2F;
CONSTANT float kLowPlantMetres = 3.0F;
/// A stone's card has no joints, and its mesh is cheap.
CONSTANT float kStoneBoost = 3.5F;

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
    vec2 casterPixels;
    float lastLevelPixels;
    uint sizeClasses;  ///< Only so many are taken.
    uint models;
    uint mostEntries;
    vec2 unused;
};

/// A card cannot stand in for a log, or for anything else this many times as long as it is high.
FUNCTION bool liesDown(vec2 heightAndCrownMetres) {
    return heightAndCrownMetres.y > 4.0F * heightAndCrownMetres.x;
}

/// The size by which a plant's level is chosen, before it is scaled to pixels.
FUNCTION float sizeForLevelMetres(PackedPlant plant, vec2 heightAndCrownMetres) {
    const float chance = float(mixBits(plant.traits * 0x9e3779b1U + 0x7f4a7c16U) >> 8U) / float(1 << 24);
    const float jitter = 1.0F + kSizeJitter * (2.0F * chance - 1.0F);
    return (layerOfKind(plant.kind) == kPlacedLayer ? kPlacedPlantBoost : 1.0F) * jitter *
           max(heightAndCrownMetres.x, heightAndCrownMetres.y);
}

/// `pixels` is the plant's size for its level. A slender plant is a mesh from a size of `leastPixels`.
FUNCTION bool isMesh(float pixels, float leastPixels, vec2 heightAndCrownMetres, uint speciesFlags) {
    const float roundness = min(heightAndCrownMetres.x, heightAndCrownMetres.y) /
                            max(heightAndCrownMetres.x, heightAndCrownMetres.y);
    const float whenRound = heightAndCrownMetres.x < kLowPlantMetres ? kLowPlantBoost : kRoundPlantBoost;
    const float boost =
        (speciesFlags & kIsStone) != 0U ? kStoneBoost : max(whenRound * sqrt(roundness), 1.0F);
    return boost * pixels >= leastPixels ||
           (liesDown(heightAndCrownMetres) && (speciesFlags & kHasNoCard) == 0U);
}

/// Whether a mesh casts its own shadow, and not that of its card. That is worth its cost sooner where the
/// sunlit top of the crown shows. `eyeIsHigher` is true above the plant's middle, and in any orthographic
/// view.
FUNCTION bool castsAsMesh(PackedPlant plant, vec2 heightAndCrownMetres, float pixels, vec2 leastPixels,
                          bool eyeIsHigher) {
    const bool isSooner = eyeIsHigher || layerOfKind(plant.kind) == kPlacedLayer;
    return liesDown(heightAndCrownMetres) || pixels >= (isSooner ? leastPixels.y : leastPixels.x);
}

FUNCTION uint sizeClassOf(float pixels) {
    return uint(
        clamp(float(kSizeClasses) / 32.0F * (24.0F - log2(pixels + 1e-9F)), 0.0F, float(kSizeClasses - 1U)));
}

/// Batches run from the camera's to the sun's, and from the finest level, which is the nearest.
FUNCTION uint meshBatch(bool casts, uint level, uint model, uint models) {
    return ((casts ? kMeshLevels : 0U) + level) * models + model;
}

#ifdef __cplusplus
}  // namespace verdure::gpu
#endif

#endif
