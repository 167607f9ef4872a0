#include "render/terrain/terrain_tile.hpp"

#include <utility>

#include "render/core/coarse_lattice.hpp"
#include "render/core/lanes.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/land_layer.hpp"
#include "render/terrain/land_use.hpp"
#include "render/terrain/meadow_field.hpp"
#include "render/terrain/present_stands.hpp"
#include "shaders/shared.h"

namespace verdure {
namespace {

/// Hollows and spurs are measured against the ground smoothed over this distance.
constexpr double kSurroundingsMetres = 200;
constexpr float kDeepestHollowMetres = 40;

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

std::vector<float> surroundingsOf(const Scene& scene, const GroundLattice& ground) {
    constexpr double kLatticeMetres = 64;
    if (ground.spacingMetres >= kSurroundingsMetres) return ground.heights.values();
    const auto smoothHeights = [&](std::span<const dvec2> points, double /*spacing*/ = 0) {
        return groundHeights(scene, points, kSurroundingsMetres);
    };
    // A quad that is smaller than a cell does not have the lattice's nodes among its own points.
    if (ground.spacingMetres * gpu::kTileCells < kLatticeMetres)
        return throughLattice(ground.points, ground.spacingMetres, kLatticeMetres, smoothHeights);
    return fromEveryNth(ground, std::max(static_cast<int>(kLatticeMetres / ground.spacingMetres), 1),
                        smoothHeights);
}

/// Four values from 0 to 1 as the bytes of a texel. Unlike `quantised`, it lets a loop work on many at once.
inline uint32_t texelOf(float red, float green, float blue, float alpha) {
    const auto byteOf = [](float unit) {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative, and lround would be a call.
        return static_cast<uint32_t>(static_cast<int>(saturate(unit) * 255 + 0.5F));
    };
    return byteOf(red) | byteOf(green) << 8 | byteOf(blue) << 16 | byteOf(alpha) << 24;
}

template <typename TexelAt>
[[gnu::always_inline]] inline Image imageOf(TexelAt texelAt) {
    constexpr int kSide = gpu::kTileCells + 1;
    std::array<uint32_t, size_t{kSide} * kSide> texels;  // NOLINT(*-member-init): the loop sets each.
    for (size_t index = 0; index < texels.size(); ++index) texels[index] = texelAt(index);
    Image image{ivec2(kSide)};
    std::ranges::transform(texels, image.values().begin(),
                           [](uint32_t texel) { return std::bit_cast<u8vec4>(texel); });
    return image;
}

inline float centred(float signedUnit) {
    return saturate(0.5F + 0.5F * signedUnit) * (254.0F / 255) + 1.0F / 255;  // Zero is exactly byte 128.
}

VERDURE_WIDEST_VECTORS Image surfaceImage(const TileInTheMaking& draft,
                                          std::span<const float> outsideMetres) {
    const auto reachMetres = static_cast<float>(2 * draft.ground.spacingMetres);
    return imageOf([&](size_t index) __attribute__((always_inline)) {
        const vec2& gradient = draft.ground.gradients.values()[index];
        const float level = 1 / std::sqrt(1 + square(gradient.x) + square(gradient.y));
        return texelOf(centred(-gradient.x * level), centred(-gradient.y * level),
                       draft.stands.shelter.values()[index], centred(-outsideMetres[index] / reachMetres));
    });
}

VERDURE_WIDEST_VECTORS Image standImage(const TileInTheMaking& draft,
                                        std::span<const float> surroundingsMetres) {
    const StandLattice& stands = draft.stands;
    return imageOf([&](size_t index) __attribute__((always_inline)) {
        const float hollowMetres = surroundingsMetres[index] - draft.ground.heights.values()[index];
        return texelOf(stands.cover.values()[index], stands.vigour.values()[index] / kMaxVigour,
                       stands.blend.values()[index], centred(hollowMetres / kDeepestHollowMetres));
    });
}

/// Waves keep a strip of the bank bare.
vec4 withShore(vec4 hard, float waterDepthMetres, double spacingMetres) {
    if (waterDepthMetres <= -0.3F) return hard;
    const float shore =
        glm::smoothstep(-0.3F, -0.08F, waterDepthMetres) * saturate(static_cast<float>(6 / spacingMetres));
    return glm::mix(hard, vec4(0, 0.8F, 0.2F, 0), shore);
}

/// A felling leaves the forest's floor in the sun, and machines tear it open here and there. Brush then holds
/// that soil, even on slopes where open ground would be scree. Sown grass covers them all.
GroundShares withCutover(const Land& land, vec4 cutover, float floorShelter, float shelter) {
    constexpr float kTornShare = 0.3F;
    const float brush = cutover.z, bared = cutover.w;
    GroundShares ground = land.ground;
    const auto raise = [&](GroundKind kind, float share) {
        ground.at(indexOf(kind)) = std::max(ground.at(indexOf(kind)), share * (1 - land.marked));
    };
    if (floorShelter > shelter) raise(GroundKind::Litter, saturate(floorShelter / gpu::kShelterOfLitter));
    raise(GroundKind::Turf, saturate(brush + bared));
    raise(GroundKind::Soil, kTornShare * bared);
    return ground;
}

void paintLand(const Scene& scene, const TileInTheMaking& draft) {
    const auto& [ground, lands, stands, tile, outside] = draft;
    const std::vector<float>& depths = tile.waterDepths.values();
    tile.soft = tile.hard = tile.meadow = Image(ground.heights.size());
    const std::vector<float> floor = stands.floorShelter().values();
    const std::vector<MeadowLook> meadows =
        meadowLooksAt(scene, {ground.points, lands, floor, depths, ground.spacingMetres});
    for (size_t index = 0; index < lands.size(); ++index) {
        const MeadowLook& meadow = meadows[index];
        const auto [turf, soil, litter, rock, scree, sand, snow] =
            stands.cutover.values().empty() ? lands[index].ground
                                            : withCutover(lands[index], stands.cutover.values()[index],
                                                          floor[index], stands.shelter.values()[index]);
        const float shaded = glm::smoothstep(0.3F, 0.7F, stands.shelter.values()[index]);
        const float depth =
            depths[index] - kDryMetres * lands[index].uses.marshy();  // No wave washes a marsh.
        tile.soft.values()[index] = quantised(
            Floats{turf, std::max(soil - shaded * lands[index].sparse, 0.0F), litter, meadow.density});
        tile.hard.values()[index] =
            quantised(lanesOf(withShore({rock, scree, sand, snow}, depth, ground.spacingMetres)));
        tile.meadow.values()[index] = quantised(lanesOf({glm::sqrt(meadow.ownColour), meadow.turfShare}));
    }
}

/// Grass that a map or an edit has painted, and a photo, lie over crops and paving. Water takes them away.
void paintLandUse(const TileInTheMaking& draft) {
    draft.tile.landUse = Image(draft.ground.heights.size());
    for (size_t index = 0; index < draft.lands.size(); ++index) {
        const Land& land = draft.lands[index];
        const float shown = (1 - land.marked) * (1 - land.photo.share) *
                            saturate(-3 * draft.tile.waterDepths.values()[index]);
        const float tone = land.crop + land.paved > 0 ? land.tone : shown * std::max(land.shrubs, land.hedge);
        draft.tile.landUse.values()[index] =
            quantised(vec4(shown * land.crop, tone, land.rowRadians / kPiF, shown * land.paved));
    }
}

void surveyWater(const Scene& scene, const GroundLattice& ground, TerrainTile& tile) {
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
    surveyWater(scene, ground, tile);
    tile.grain = grainUnfolded(key.quad);
    const std::vector<Land> lands = landAt(scene, {ground.points, spacing, tile.waterDepths.values()});
    const TileInTheMaking draft{ground, lands, stands, tile, outside};
    paintLand(scene, draft);
    if (hasLandUse(scene)) paintLandUse(draft);
    for (const auto& layer : scene.landLayers) layer->finishTile(scene, draft);
    tile.surface = surfaceImage(draft, outside);
    tile.stand = standImage(draft, surroundingsOf(scene, ground));
    measureErrors(scene, stands, tile);
    if (std::ranges::max(tile.waterDepths.values()) <= -kDryMetres) tile.waterDepths = {};
    return tile;
}

}  // namespace verdure
