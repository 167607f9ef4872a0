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
    size_t piece;  ///< In the plan's terrain.
    SurfacePatch patch;
    const TerrainTile* tile;
    float mostPixelsPerMetre;
};

struct GrassPlan {
    std::vector<gpu::PlannedClump> clumps;  ///< Those drawn as blades, then the rest; each nearest first.
    size_t asBlades = 0;
    float fineness = 1;  ///< The quality's, less any coarsening. Multiplies every size on the screen.
    size_t coarsenings = 0;
};

struct GrassRules {
    const Scene& scene;
    uint32_t seed;
    float fineness;
    size_t maxClumps;  ///< A view that needs more is planned coarser.
    Deadline deadline;
};

GrassPlan planGrass(std::span<const GrassHost> hosts, const Frustum& frustum, const GrassRules& rules);

}  // namespace verdure
