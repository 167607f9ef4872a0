// Which clumps of grass and flowers a piece draws, and which of them as single blades.
#pragma once

#include "render/core/deadline.hpp"
#include "render/frame/frustum.hpp"
#include "render/geo/surface.hpp"
#include "render/plants/clump_producer.hpp"
#include "render/terrain/terrain_tile.hpp"
#include "shaders/records.h"

namespace verdure {

/// A terrain leaf that grass may stand on.
struct GrassHost {
    size_t terrainIndex;
    SurfacePatch patch;
    const TerrainTile* tile;
    float mostPixelsPerMetre;
};

struct GrassPlan {
    /// Those that are large enough to be drawn as blades come first. Both parts run from the nearest.
    std::vector<gpu::PlannedClump> clumps;
    std::vector<float> bladePixelsPerMetre;  ///< The scale of each clump of that first part.
    float fineness = 1;  ///< The quality's, less any coarsening. Multiplies every size on the screen.
    size_t coarsenings = 0;
};

struct GrassRules {
    const Scene& scene;
    uint32_t seed;
    float fineness;
    size_t maxClumps;  ///< A view that needs more is planned coarser.
    size_t leastCoarsenings;
    Deadline deadline;
};

GrassPlan planGrass(std::span<const GrassHost> hosts, const Frustum& frustum, const GrassRules& rules);

}  // namespace verdure
