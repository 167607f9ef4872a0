#include "render/terrain/tile_images.hpp"

#include "render/core/coarse_lattice.hpp"
#include "render/core/lanes.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/land_use.hpp"
#include "render/terrain/meadow_field.hpp"
#include "shaders/shared.h"

namespace verdure {
namespace {

/// Hollows and spurs are measured against the ground smoothed over this distance.
constexpr double kSmoothingMetres = 200;
constexpr float kDeepestHollowMetres = 40;

std::vector<float> smoothedHeightsOf(const Scene& scene, const GroundLattice& ground) {
    constexpr double kLatticeMetres = 64;
    if (ground.spacingMetres >= kSmoothingMetres) return ground.heights.values();
    const auto smoothHeights = [&](std::span<const dvec2> points, double /*spacing*/ = 0) {
        return groundHeights(scene, points, kSmoothingMetres);
    };
    // A quad that is smaller than a cell does not have the lattice's nodes among its own points.
    if (ground.spacingMetres * gpu::kTileCells < kLatticeMetres)
        return throughLattice(ground.points, ground.spacingMetres, kLatticeMetres, smoothHeights);
    return fromEveryNth(ground, std::max(static_cast<int>(kLatticeMetres / ground.spacingMetres), 1),
                        smoothHeights);
}

/// Four values from 0 to 1 as the bytes of a texel. `quantised` spends the lanes of a vector on one
/// texel's channels, whereas this lets a loop work on many texels at once.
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

VERDURE_WIDEST_VECTORS Image standImage(const TileInTheMaking& draft, std::span<const float> smoothedMetres) {
    const StandLattice& stands = draft.stands;
    return imageOf([&](size_t index) __attribute__((always_inline)) {
        const float hollowMetres = smoothedMetres[index] - draft.ground.heights.values()[index];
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
    raise(GroundKind::Litter, litterLeftByFelling(floorShelter, shelter));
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

}  // namespace

void paintGround(const Scene& scene, const TileInTheMaking& draft) {
    paintLand(scene, draft);
    if (hasLandUse(scene)) paintLandUse(draft);
}

void paintShapeAndStands(const Scene& scene, const TileInTheMaking& draft) {
    draft.tile.surface = surfaceImage(draft, draft.metresOutside);
    draft.tile.stand = standImage(draft, smoothedHeightsOf(scene, draft.ground));
}

}  // namespace verdure
