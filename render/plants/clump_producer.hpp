#pragma once

#include "render/scene/scene.hpp"
#include "render/terrain/quad.hpp"

namespace verdure {

/// One tuft of grass or flowers.
struct Clump {
    vec2 inQuad;  ///< From 0 to 1.
    float rank;   ///< From 0 to 1. Those below any rank are evenly spread, so thinning keeps those.
    uint32_t traits;
};

/// One layer's clumps on one quad, by rank.
struct ClumpTile {
    std::vector<Clump> clumps;
    size_t bytes() const { return clumps.size() * sizeof(Clump); }
};

/// The level of a layer's quads: one pattern fills each, and none is larger than a terrain leaf.
int clumpLevelOf(const Scene& scene, size_t layer);

/// From the scene's list of clumps, if it has one.
ClumpTile makeClumpTile(const Scene& scene, uint32_t seed, size_t layer, const Quad& quad);

/// Places clumps as trees are placed, as a Poisson pattern that a density thins. All threads and scenes share
/// one cache of these.
std::shared_ptr<const ClumpTile> clumpTileOf(const Scene& scene, uint32_t seed, size_t layer,
                                             const Quad& quad);

}  // namespace verdure
