#include "render/plants/clump_query.hpp"

#include "render/plants/clump_producer.hpp"
#include "render/terrain/height_field.hpp"

namespace verdure {
namespace {

void gather(const Scene& scene, uint32_t seed, size_t layer, const Quad& quad,
            std::vector<SitedClump>& clumps) {
    if (quad.level < clumpLevelOf(scene, layer)) {
        for (int child = 0; child < 4; ++child) gather(scene, seed, layer, quad.child(child), clumps);
        return;
    }
    const ClumpTile tile = makeClumpTile(scene, seed, layer, quad);
    for (const Clump& clump : tile.clumps) {
        const dvec2 point = quad.origin() + quad.sizeMetres() * dvec2(clump.inQuad);
        clumps.push_back({layer, {point, 0}, clump.rank, clump.traits});
    }
}

}  // namespace

std::vector<Quad> clumpQuadsOver(const Box2& ground) {
    if (ground.empty()) return {};
    const Quad first = Quad::containing(ground.min, Quad::kFinestTerrainLevel);
    const Quad last = Quad::containing(ground.max, Quad::kFinestTerrainLevel);
    std::vector<Quad> quads;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) quads.push_back({first.level, x, y});
    }
    return quads;
}

std::vector<SitedClump> clumpsOn(const Scene& scene, uint32_t seed, const Quad& quad) {
    std::vector<SitedClump> all;
    for (size_t layer = 0; layer < scene.file.grass.size(); ++layer) gather(scene, seed, layer, quad, all);
    std::vector<dvec2> points(all.size());
    std::ranges::transform(all, points.begin(), [](const SitedClump& clump) { return dvec2(clump.foot); });
    const std::vector<float> heights = groundHeights(scene, points, 0);
    const std::vector<float> outside = metresOutsideData(scene, points, 0);
    std::vector<SitedClump> clumps;
    for (size_t index = 0; index < all.size(); ++index) {
        all[index].foot.z = heights[index];
        if (outside[index] <= 0) clumps.push_back(all[index]);
    }
    return clumps;
}

}  // namespace verdure
