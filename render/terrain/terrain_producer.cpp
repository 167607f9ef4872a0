#include "render/terrain/terrain_producer.hpp"

#include <fmt/core.h>

#include "render/scene/edits/edit.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/hummocks.hpp"
#include "render/terrain/lattice.hpp"
#include "render/terrain/planet_field.hpp"

namespace verdure {
namespace {

constexpr int kRangeLevels = 3;
constexpr int kRangesAcross = 1 << kRangeLevels;
constexpr int kCellsPerRange = 4;
/// How far the ground may stray between samples, per metre of their spacing.
constexpr float kUnseenRelief = 0.3F;

/// A planet's plains are known to be gentle, and tight ranges let them be culled and kept coarse.
float unseenRelief(const Scene& scene, const Quad& quad) {
    constexpr double kRegionUnits = 40e3;
    if (!scene.planet || quad.sizeMetres() > kRegionUnits) return kUnseenRelief;
    return glm::clamp(regionAt(scene, quad.box().centre()).reliefMetres / 2000, 0.04F, kUnseenRelief);
}

HeightRange rangeOf(const Grid<float>& heights, ivec2 first, float margin) {
    HeightRange range{heights.at(first.x, first.y), heights.at(first.x, first.y)};
    for (int y = first.y; y <= first.y + kCellsPerRange; ++y) {
        for (int x = first.x; x <= first.x + kCellsPerRange; ++x) {
            const float height = heights.at(x, y);
            const float around =
                heights.at(x - 1, y) + heights.at(x + 1, y) + heights.at(x, y - 1) + heights.at(x, y + 1);
            const float doubt = margin + std::abs(around / 4 - height);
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

    const HeightStatistics statistics = heightStatistics(scene);
    const bool level = !scene.planet && std::holds_alternative<LevelElevation>(scene.file.elevation);
    const float margin = std::min(unseenRelief(scene, quad) * static_cast<float>(spacing),
                                  level ? 0 : 1.5F * (statistics.high - statistics.low) + kMaxHummockMetres);
    Grid<HeightRange> ranges{ivec2(kRangesAcross)};
    for (int y = 0; y < kRangesAcross; ++y) {
        for (int x = 0; x < kRangesAcross; ++x)
            ranges.at(x, y) = rangeOf(heights, ivec2(x, y) * kCellsPerRange + 1, margin);
    }
    return ranges;
}

}  // namespace

TerrainProducer::TerrainProducer(size_t budgetBytes)
    : ranges_(budgetBytes / 32), tiles_(budgetBytes / 32 * 27), sunTiles_(budgetBytes / 32 * 4) {}

HeightRange TerrainProducer::heightRange(const Scene& scene, const Quad& quad) {
    if (quad.level < kRangeLevels) return {kElevationRange.low, kElevationRange.high};
    const Quad ancestor = quad.ancestor(quad.level - kRangeLevels);
    const auto tile =
        ranges_.get({scene.revision, ancestor}, [&] { return RangeTile{descendantRanges(scene, ancestor)}; });
    return tile->ranges.at(quad.x % kRangesAcross, quad.y % kRangesAcross);
}

std::shared_ptr<const TerrainTile> TerrainProducer::tile(const Scene& scene, const Quad& quad) {
    const TileKey key{revisionWithin(scene, quad.box()), quad};
    return tiles_.get(key, [&] { return makeTerrainTile(scene, key); });
}

std::shared_ptr<const SunTile> TerrainProducer::sunTile(const Scene& scene, const Quad& quad,
                                                        const std::optional<SunRays>& rays) {
    const std::string source = !rays
                                   ? ""
                                   : fmt::format("{} {} {} {} {} {}", rays->towards.x, rays->towards.y,
                                                 rays->rise, rays->summit.x, rays->summit.y, rays->bend[0].x);
    const TileKey key{hashBytes(source, scene.revision), quad};
    return sunTiles_.get(key, [&] { return makeSunTile(scene, key, rays); });
}

}  // namespace verdure
