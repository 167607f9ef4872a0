// Produces all that is known of the terrain, quad by quad. All threads and scenes share its caches.
#pragma once

#include <memory>
#include "render/terrain/sun_tile.hpp"
#include "render/terrain/terrain_tile.hpp"

namespace verdure {

struct HeightRange {
    float low;
    float high;
};

/// Bounds the ground in a quad, at a small part of its tile's cost.
HeightRange heightRangeOf(const Scene& scene, const Quad& quad);

std::shared_ptr<const TerrainTile> terrainTileOf(const Scene& scene, const Quad& quad);

std::shared_ptr<const SunTile> sunTileOf(const Scene& scene, const Quad& quad,
                                         const std::optional<SunRays>& rays);

}  // namespace verdure
