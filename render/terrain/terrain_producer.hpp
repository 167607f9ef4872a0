#pragma once

#include "render/core/cache.hpp"
#include "render/terrain/sun_tile.hpp"
#include "render/terrain/terrain_tile.hpp"

namespace verdure {

struct HeightRange {
    float low;
    float high;
};

/// Makes and caches all that is known of the terrain quad by quad, for any scene. Safe across threads.
class TerrainProducer {
public:
    explicit TerrainProducer(size_t budgetBytes);

    /// Bounds the ground in a quad, at a small part of its tile's cost.
    HeightRange heightRange(const Scene& scene, const Quad& quad);
    std::shared_ptr<const TerrainTile> tile(const Scene& scene, const Quad& quad);
    std::shared_ptr<const SunTile> sunTile(const Scene& scene, const Quad& quad,
                                           const std::optional<SunRays>& rays);

private:
    /// The ranges of all a quad's descendants some levels down.
    struct RangeTile {
        Grid<HeightRange> ranges;
        size_t bytes() const { return ranges.bytes(); }
    };

    Cache<TileKey, RangeTile> ranges_;
    Cache<TileKey, TerrainTile> tiles_;
    Cache<TileKey, SunTile> sunTiles_;
};

}  // namespace verdure
