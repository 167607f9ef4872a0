#include "render/terrain/terrain_tile.hpp"

#include <utility>

#include "render/core/lanes.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/land_layer.hpp"
#include "render/terrain/present_stands.hpp"
#include "render/terrain/tile_images.hpp"
#include "shaders/shared.h"

namespace verdure {
namespace {

/// How far a mesh of every `step`-th sample strays from all of them.
VERDURE_WIDEST_VECTORS float meshError(const Grid<float>& heights, int step) {
    constexpr int kCells = gpu::kTileCells;
    using Row = std::array<float, kCells + 1>;
    const auto meshRow = [&](int y) {
        Row row{};
        for (int x = 0; x <= kCells; ++x) {
            const int west = x & -step;
            row[x] = glm::mix(heights.at(west, y), heights.clamped(west + step, y),
                              static_cast<float>(x - west) / static_cast<float>(step));
        }
        return row;
    };
    Row errors{};
    Row north = meshRow(0);
    for (int first = 0; first < kCells; first += step) {
        const Row south = std::exchange(north, meshRow(first + step));
        for (int y = first; y <= first + step; ++y) {
            const float northward = static_cast<float>(y - first) / static_cast<float>(step);
            const float* own = &heights.at(0, y);
            for (int x = 0; x <= kCells; ++x)
                errors[x] = std::max(errors[x], std::abs(glm::mix(south[x], north[x], northward) - own[x]));
        }
    }
    return std::ranges::max(errors);
}

VERDURE_WIDEST_VECTORS void measureErrors(const Scene& scene, const StandLattice& stands, TerrainTile& tile) {
    Grid<float> canopy = tile.heights;
    const float standHeight = meanStandHeightMetres(scene);
    for (size_t index = 0; index < canopy.values().size(); ++index) {
        canopy.values()[index] += gpu::canopyLiftMetres(
            stands.cover.values()[index], standHeight * std::min(stands.vigour.values()[index], kMaxVigour));
    }
    for (int level = 1; level < TerrainTile::kMeshSteps; ++level) {
        tile.groundErrorMetres[level] = meshError(tile.heights, 1 << level);
        tile.canopyErrorMetres[level] = meshError(canopy, 1 << level);
    }
}

void findWater(const Scene& scene, const GroundLattice& ground, TerrainTile& tile) {
    tile.waterDepths = Grid<float>(ground.heights.size());
    const std::vector<float>& depths = tile.waterDepths.values() =
        waterDepths(scene, ground.points, ground.spacingMetres);
    const auto wet = std::count_if(depths.begin(), depths.end(), [](float depth) { return depth > 0; });
    if (wet == 0) return;
    tile.water.share = static_cast<float>(wet) / static_cast<float>(depths.size());
    tile.water.levelMetres =
        ground.heights.values()[std::max_element(depths.begin(), depths.end()) - depths.begin()];
    for (int y = 0; y <= gpu::kTileCells; ++y) {
        for (int x = 0; x <= gpu::kTileCells; ++x) {
            if (tile.waterDepths.at(x, y) <= 0) continue;
            for (const int side : {-1, 1})
                tile.water.inQuad.add(
                    glm::clamp(dvec2(x + side, y + side) / double{gpu::kTileCells}, 0.0, 1.0));
        }
    }
}

}  // namespace

TerrainTile makeTerrainTile(const Scene& scene, const TileKey& key) {
    const GroundLattice ground = sampleGround(scene, key.quad.box(), gpu::kTileCells);
    StandLattice stands = samplePresentStands(scene, ground);
    const double spacing = ground.spacingMetres;
    std::vector<float> outside =
        metresOutsideData(scene, ground.points, spacing, vec2(-2 * spacing, 2 * spacing));

    TerrainTile tile{key, ground.heights};
    findWater(scene, ground, tile);
    tile.grain = grainUnfolded(key.quad);
    const std::vector<Land> lands = landAt(scene, {ground.points, spacing, tile.waterDepths.values()});
    const TileInTheMaking draft{ground, lands, stands, tile, outside};
    paintGround(scene, draft);
    for (const auto& layer : scene.landLayers) layer->finishTile(scene, draft);
    paintShapeAndStands(scene, draft);
    measureErrors(scene, stands, tile);
    if (std::ranges::all_of(tile.hard.values(), [](u8vec4 shares) { return shares == u8vec4(0); }))
        tile.hard = {};
    if (std::ranges::max(tile.waterDepths.values()) <= -kDryMetres) tile.waterDepths = {};
    return tile;
}

}  // namespace verdure
