#include "render/terrain/terrain_producer.hpp"

#include "render/core/cache.hpp"
#include "render/core/hash.hpp"
#include "render/scene/edits/edit.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/lattice.hpp"
#include "render/terrain/way_field.hpp"

namespace verdure {
namespace {

constexpr int kRangeLevels = 3;
constexpr int kRangesAcross = 1 << kRangeLevels;
constexpr int kCellsPerRange = 4;
constexpr float kEarthworksMetres = 5;
/// The land passes through a DEM's heights, so a cliff that starts at one may rise by its whole height. That
/// is 72 m for the thickest bed, and a gully can add to it.
constexpr float kTallestCragMetres = 90;

/// The ranges of all a quad's descendants some levels down.
struct RangeTile {
    Grid<HeightRange> ranges;
    size_t bytes() const { return ranges.bytes(); }
};

/// Crags rise between the samples, but only where those are steep on one side or the other.
float unseenCragMetres(const Grid<float>& heights, int x, int y, float spacingMetres) {
    const vec2 before(heights.at(x - 1, y), heights.at(x, y - 1));
    const vec2 after(heights.at(x + 1, y), heights.at(x, y + 1));
    const vec2 rises = glm::max(glm::abs(before - heights.at(x, y)), glm::abs(after - heights.at(x, y)));
    return glm::clamp(1.5F * (glm::length(rises) - 0.3F * spacingMetres), 0.0F, kTallestCragMetres);
}

HeightRange rangeOf(const Grid<float>& heights, ivec2 first, float margin, float spacingMetres) {
    HeightRange range{heights.at(first.x, first.y), heights.at(first.x, first.y)};
    for (int y = first.y; y <= first.y + kCellsPerRange; ++y) {
        for (int x = first.x; x <= first.x + kCellsPerRange; ++x) {
            const float height = heights.at(x, y);
            const float around =
                heights.at(x - 1, y) + heights.at(x + 1, y) + heights.at(x, y - 1) + heights.at(x, y + 1);
            const float doubt =
                margin + std::abs(around / 4 - height) + unseenCragMetres(heights, x, y, spacingMetres);
            range = {std::min(range.low, height - doubt), std::max(range.high, height + doubt)};
        }
    }
    return range;
}

Grid<HeightRange> descendantRanges(const Scene& scene, const Quad& quad) {
    constexpr int kCells = kRangesAcross * kCellsPerRange;
    const double spacing = quad.sizeMetres() / kCells;
    Grid<float> heights(ivec2(kCells + 3));
    heights.values() = groundHeights(scene, latticePoints(quad.box(), kCells, 1), spacing);

    const bool mayHideEarthworks = quad.sizeMetres() < 4096 && hasWaysNear(scene, quad.box());
    const float margin =
        scene.relief->unseenMetres(quad, spacing) + (mayHideEarthworks ? kEarthworksMetres : 0);
    Grid<HeightRange> ranges{ivec2(kRangesAcross)};
    for (int y = 0; y < kRangesAcross; ++y) {
        for (int x = 0; x < kRangesAcross; ++x)
            ranges.at(x, y) =
                rangeOf(heights, ivec2(x, y) * kCellsPerRange + 1, margin, static_cast<float>(spacing));
    }
    return ranges;
}

}  // namespace

HeightRange heightRangeOf(const Scene& scene, const Quad& quad) {
    static Cache<TileKey, RangeTile> cache("height_ranges");
    if (quad.level < kRangeLevels) return {kElevationRange.low, kElevationRange.high};
    const Quad ancestor = quad.ancestor(quad.level - kRangeLevels);
    const auto tile = cache.get({groundRevision(scene), ancestor},
                                [&] { return RangeTile{descendantRanges(scene, ancestor)}; });
    return tile->ranges.at(quad.x % kRangesAcross, quad.y % kRangesAcross);
}

std::shared_ptr<const TerrainTile> terrainTileOf(const Scene& scene, const Quad& quad) {
    static Cache<TileKey, TerrainTile> cache("terrain_tiles");
    // The first road gives every tile an image of land use, and a far road shows beyond its own box.
    const TileKey key{hashValues(revisionWithin(scene, quad.box()), groundRevision(scene)), quad};
    return cache.get(key, [&] { return makeTerrainTile(scene, key); });
}

std::shared_ptr<const SunTile> sunTileOf(const Scene& scene, const Quad& quad,
                                         const std::optional<SunRays>& rays) {
    static Cache<TileKey, SunTile> cache("sun_tiles");
    const uint64_t source =
        rays ? hashValues(groundRevision(scene), rays->towards, rays->rise, rays->summit, rays->bend)
             : groundRevision(scene);
    const TileKey key{source, quad};
    return cache.get(key, [&] { return makeSunTile(scene, key, rays); });
}

}  // namespace verdure
