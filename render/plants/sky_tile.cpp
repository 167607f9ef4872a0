#include "render/plants/sky_tile.hpp"

#include "render/core/cache.hpp"
#include "render/core/lanes.hpp"
#include "render/plants/leaf_grid.hpp"
#include "render/plants/pattern.hpp"
#include "render/scene/edits/edit.hpp"

namespace verdure {
namespace {

constexpr float kCellMetres = kPlantQuadMetres / gpu::kSkyCells;

/// The directions at one angle from the zenith, which stand for a band of the sky.
struct Ring {
    float zenithDegrees;
    int directions;
    float solidShare;
    float levelShare;  ///< Of the light on a level surface.
};
/// The bands end at 30°, 58° and 90°.
constexpr std::array<Ring, 3> kRings{
    {{19, 4, 0.134F, 0.25F}, {44, 6, 0.336F, 0.469F}, {70, 8, 0.53F, 0.281F}}};

using Row = std::array<float, gpu::kSkyTexels>;

/// The channels of one row of a tile.
struct RowSums {
    Row level{}, east{}, north{}, solid{};
};

struct Ray {
    vec2 level;  ///< The east and north parts of its direction.
    float secant;
    float solidShare;
    float levelShare;
    std::array<ivec2, gpu::kSkyLayers>
        cells;  ///< Where it crosses each layer, from the one that it starts under.
};

std::vector<Ray> raysFor(float layerMetres) {
    std::vector<Ray> rays;
    for (const Ring& ring : kRings) {
        const float zenith = glm::radians(ring.zenithDegrees);
        const auto count = static_cast<float>(ring.directions);
        for (int index = 0; index < ring.directions; ++index) {
            const float azimuth = 2 * kPiF * (static_cast<float>(index) + 0.3F) / count;
            const vec2 way(std::cos(azimuth), std::sin(azimuth));
            Ray ray{std::sin(zenith) * way, 1 / std::cos(zenith), ring.solidShare / count,
                    ring.levelShare / count};
            for (int step = 0; step < gpu::kSkyLayers; ++step) {
                const float metres = (static_cast<float>(step) + 0.5F) * layerMetres * std::tan(zenith);
                ray.cells.at(step) = glm::round(way * std::min(metres / kCellMetres, LeafGrid::kReachCells));
            }
            rays.push_back(ray);
        }
    }
    return rays;
}

VERDURE_WIDEST_VECTORS RowSums sumRays(const LeafGrid& leaves, std::span<const Ray> rays, int layer,
                                       int row) {
    constexpr int kFirstCell = gpu::kSkyCells - gpu::kSkyMarginCells;
    RowSums sums;
    for (const Ray& ray : rays) {
        Row depths{};
        for (int above = layer; above < gpu::kSkyLayers; ++above) {
            const ivec2 first = ivec2(kFirstCell, kFirstCell + row) + ray.cells[above - layer];
            const float* cells = &leaves.layer(above).at(first.x, first.y);
            for (size_t x = 0; x < depths.size(); ++x) depths[x] += cells[x];
        }
        for (size_t x = 0; x < depths.size(); ++x) {
            // This falls more slowly than an exponential, since leaves come in clusters with gaps between
            // them.
            const float depth = ray.secant * depths[x];
            const float open = 1 / (1 + depth + 0.5F * depth * depth);
            sums.level[x] += open * ray.levelShare;
            sums.east[x] += open * ray.solidShare * ray.level.x;
            sums.north[x] += open * ray.solidShare * ray.level.y;
            sums.solid[x] += open * ray.solidShare;
        }
    }
    return sums;
}

SkyTile makeTile(const Placement& placement, const TileKey& key, const SkyRules& rules) {
    const LeafGrid leaves(placement, key.quad, rules);
    const std::vector<Ray> rays = raysFor(rules.layerMetres);
    SkyTile tile{key};
    tile.texels.reserve(size_t{gpu::kSkyLayers} * gpu::kSkyTexels * gpu::kSkyTexels);
    for (int layer = 0; layer < gpu::kSkyLayers; ++layer) {
        for (int row = 0; row < gpu::kSkyTexels; ++row) {
            const RowSums sums = sumRays(leaves, rays, layer, row);
            for (size_t x = 0; x < sums.level.size(); ++x) {
                const vec4 texel(sums.level[x], 0.5F + sums.east[x], 0.5F + sums.north[x], sums.solid[x]);
                tile.texels.emplace_back(255.0F * texel + 0.499F);
            }
        }
    }
    return tile;
}

}  // namespace

std::shared_ptr<const SkyTile> skyTileOf(const Placement& placement, const Quad& quad,
                                         const SkyRules& rules) {
    static Cache<TileKey, SkyTile> cache("sky_tiles");
    const uint64_t revision = revisionWithin(placement.scene(), quad.box().grown(kPlantQuadMetres));
    const TileKey key{hashValues(revision, placement.seed(), rules), quad};
    return cache.get(key, [&] { return makeTile(placement, key, rules); });
}

}  // namespace verdure
