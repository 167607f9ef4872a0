#include "render/terrain/land_field.hpp"

#include <numeric>

#include "render/grass/clump_list.hpp"
#include "render/scene/land/grass_map.hpp"
#include "render/terrain/classed_land.hpp"
#include "render/terrain/edited_land.hpp"
#include "render/terrain/planet_field.hpp"

namespace verdure {
namespace {

using Shares = std::array<float, kGroundKinds>;

Land landOf(const ClassTraits& traits) {
    return {.ground = traits.ground,
            .grass = saturate(traits.grass + traits.unclassed()),
            .flowers = saturate(traits.flowers + traits.unclassed()),
            .shrubs = traits.shrubs};
}

void blendGround(Land& land, const Shares& over, float share) {
    for (size_t kind = 0; kind < kGroundKinds; ++kind)
        land.ground[kind] = glm::mix(land.ground[kind], over[kind], share);
}

/// Flowers that the photo does not show would change its colours.
void photograph(Land& land, const PhotoSample& photo) {
    land.photo = photo;
    land.grass *= glm::mix(1.0F, photo.greenness(), photo.share);
    land.flowers *= 1 - photo.share;
}

void mark(Land& land, GrassMap::Sample map) {
    if (map.marked <= 0) return;
    Shares ground{};
    ground[indexOf(GroundKind::Turf)] = map.grass;
    ground[indexOf(GroundKind::Soil)] = 1 - map.grass;
    blendGround(land, ground, map.marked);
    land.grass = glm::mix(land.grass, map.grass, map.marked);
    land.flowers = glm::mix(land.flowers, map.flowers, map.marked);
    land.shrubs *= 1 - map.marked;
    land.marked = map.marked;
}

/// Where no clump stands, the ground should have neither their shade nor their colours.
void mowBeyond(const Box2& listed, std::span<const dvec2> points, std::span<Land> lands) {
    for (size_t index = 0; index < lands.size(); ++index) {
        if (!listed.contains(points[index])) lands[index].grass = lands[index].flowers = 0;
    }
}

/// What does not last under water gives way to silt, sand and pebbles.
Shares bedOf(Shares ground) {
    for (const GroundKind kind : {GroundKind::Turf, GroundKind::Litter, GroundKind::Snow})
        ground[indexOf(kind)] = 0;
    const float rest = saturate(1 - std::accumulate(ground.begin(), ground.end(), 0.0F));
    ground[indexOf(GroundKind::Soil)] += 0.25F * rest;
    ground[indexOf(GroundKind::Sand)] += 0.35F * rest;
    ground[indexOf(GroundKind::Scree)] += 0.4F * rest;
    return ground;
}

void drown(Land& land, float depthMetres) {
    constexpr float kStrandMetres = 0.3F;
    if (depthMetres <= -kStrandMetres) return;
    const float washed = glm::smoothstep(-kStrandMetres, -0.06F, depthMetres);
    blendGround(land, bedOf(land.ground), washed);
    land.grass *= 1 - washed;
    land.flowers *= 1 - washed;
    land.shrubs *= 1 - washed;
}

}  // namespace

std::vector<Land> landAt(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    return landAt(scene, points, spacingMetres, waterDepths(scene, points, spacingMetres));
}

std::vector<Land> landAt(const Scene& scene, std::span<const dvec2> points, double spacingMetres,
                         std::span<const float> depthsMetres) {
    std::vector<Land> lands(points.size());
    if (scene.landCover)
        std::ranges::transform(classTraitsAt(scene, points, spacingMetres), lands.begin(), landOf);
    if (scene.planet) {
        const std::vector<Region> regions = regionsAt(scene, points, spacingMetres);
        for (size_t index = 0; index < lands.size(); ++index) chill(regions[index], lands[index]);
    }
    if (scene.imagery) {
        const std::vector<PhotoSample> photo = scene.imagery->at(points, spacingMetres);
        for (size_t index = 0; index < lands.size(); ++index) photograph(lands[index], photo[index]);
    }
    if (scene.grassMap) {
        for (size_t index = 0; index < lands.size(); ++index)
            mark(lands[index], scene.grassMap->at(points[index], spacingMetres));
    }
    if (scene.clumps) mowBeyond(scene.clumps->bounds(), points, lands);
    editGrass(scene, points, lands);
    for (size_t index = 0; index < lands.size(); ++index) drown(lands[index], depthsMetres[index]);
    return lands;
}

}  // namespace verdure
