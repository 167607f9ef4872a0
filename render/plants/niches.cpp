#include "render/plants/niches.hpp"

#include "render/terrain/land_field.hpp"

namespace verdure {
namespace {

using glm::smoothstep;

struct Spot {
    const Land& land;
    QuadSite::Floor floor;
    float slope;
    float waterDepthMetres;
    float alpine;  ///< 0 in the forest's belt, and 1 far above it.

    float share(GroundKind kind) const { return land.ground.at(indexOf(kind)); }
};

/// Stony ground is stated by land cover, or else follows the slope, as in shaders/lib/ground_material.glsl.
/// A town's gravel is stated too, but as the lesser share.
vec2 screeAndCragAt(const Spot& spot) {
    const float bare = spot.slope + 0.4F * spot.alpine + 0.4F * spot.land.dryness -
                       0.7F * spot.floor.shelter - 0.35F * spot.share(GroundKind::Turf);
    const float stated = smoothstep(0.4F, 0.8F, spot.share(GroundKind::Rock) + spot.share(GroundKind::Scree));
    const float crag = std::max(smoothstep(0.65F, 0.9F, glm::mix(spot.slope, bare, 0.45F)),
                                spot.share(GroundKind::Rock) * smoothstep(0.15F, 0.6F, spot.slope));
    // Nothing comes to rest on a wall.
    return {std::max(smoothstep(0.55F, 0.85F, bare), stated) * (1 - smoothstep(0.85F, 1.2F, spot.slope)),
            crag * (1 - smoothstep(1.3F, 1.9F, spot.slope))};
}

ByNiche nichesAt(const Spot& spot, bool mayBeFresh) {
    const Land& land = spot.land;
    const float shelter = spot.floor.shelter;
    const vec2 stony = screeAndCragAt(spot);
    const float fertile = saturate(1 - spot.share(GroundKind::Rock) - spot.share(GroundKind::Scree) -
                                   spot.share(GroundKind::Sand) - spot.share(GroundKind::Snow));
    const float wetland = land.uses.of(LandUse::Wetland);
    const float untended =
        saturate(1 - land.crop - land.uses.of(LandUse::Town) * 4 - land.uses.of(LandUse::Mangrove));
    const float wood = untended * fertile * smoothstep(0.15F, 0.45F, shelter);
    // A photo or a grass map says what is on open ground. Fields and lawns are told by their lack of flowers.
    const float unmapped = (1 - land.photo.share) * (1 - land.marked);
    const float wild = land.grass * smoothstep(0.15F, 0.9F, land.flowers);
    const float open = untended * unmapped * (1 - spot.share(GroundKind::Snow));
    const float edge = smoothstep(0.03F, 0.12F, shelter) * (1 - smoothstep(0.4F, 0.6F, shelter)) *
                       smoothstep(0.003F, 0.012F, spot.floor.shelterPerMetre);
    const float shore =
        smoothstep(-0.7F, -0.3F, spot.waterDepthMetres) * (1 - smoothstep(0.3F, 0.6F, spot.waterDepthMetres));
    return {wood,
            wood * (1 - smoothstep(0.5F, 0.95F, shelter)),
            untended * unmapped * fertile * edge * (1 - land.sparse),
            open * wild * (1 - smoothstep(0.15F, 0.45F, shelter)) * (1 - 0.8F * std::max(stony.x, stony.y)),
            land.shrubs * (1 - 0.9F * smoothstep(0.4F, 0.75F, shelter)),
            open * stony.x,
            open * stony.y,
            mayBeFresh ? open * shore * (1 - wetland) : 0,
            open * wetland * (1 - smoothstep(0.4F, 0.7F, spot.waterDepthMetres)),
            unmapped * land.hedge,
            (1 - land.marked) * spot.floor.slash,
            (1 - land.marked) * fertile * spot.floor.brush};
}

}  // namespace

std::vector<FloorSite> floorSitesAt(const Scene& scene, const QuadSite& site, std::span<const dvec2> points) {
    constexpr float kSprayMetres = 1.5F;  // Water this near the sea's level is taken for the sea.
    const std::vector<float> depths = waterDepths(scene, points, 0);
    const std::vector<Land> lands = landAt(scene, {points, 0, depths});
    const auto snowLineMetres = static_cast<float>(scene.file.ground.snowLineMetres.value_or(1e5));
    const float seaMetres = scene.seaMetres.value_or(scene.planet ? 0 : -1e5F);
    std::vector<FloorSite> sites(points.size());
    for (size_t index = 0; index < points.size(); ++index) {
        const dvec2 point = points[index];
        const float height = site.heightAt(point);
        const float overTreeLine = height - site.treeLineMetresAt(point);
        const Spot spot{lands[index], site.floorAt(point), glm::length(site.gradientAt(point)), depths[index],
                        smoothstep(-150.0F, 500.0F, overTreeLine)};
        FloorSite& floor =
            sites[index] = {point, nichesAt(spot, height > seaMetres + kSprayMetres), spot.land.dryness,
                            overTreeLine, scene.inventory && site.standAt(point).cover == 0};
        const float snowless = 1 - 0.9F * smoothstep(-100.0F, 100.0F, height - snowLineMetres);
        const float shaded = floor.amongListedTrees ? smoothstep(0.3F, 0.7F, site.wholeCoverAt(point)) : 1;
        for (size_t niche = 0; niche < kNiches; ++niche)
            floor.niches.at(niche) *= snowless * (static_cast<Niche>(niche) <= Niche::Edge ? shaded : 1);
    }
    return sites;
}

}  // namespace verdure
