#include "render/terrain/layers/layers.hpp"

#include "render/core/coarse_lattice.hpp"
#include "render/core/hash.hpp"
#include "render/scene/land/planet.hpp"
#include "render/scene/land/tree_mixes.hpp"

namespace verdure {
namespace {

/// Moves a stand's blend towards the tropical or the conifer mix, as far as the `width` of its classes' range
/// leaves that open.
float blendInClimate(const Region& region, float heightMetres, float blend, float width) {
    const float belowTreeLine = region.treeLineMetres - heightMetres;
    const float open = saturate(width / (kConiferBlend - kBroadleafBlend));
    const float boreal = 1 - glm::smoothstep(500.0F, 2300.0F, belowTreeLine);
    const float towards = glm::mix(kBroadleafBlend, kConiferBlend, boreal);
    const float temperate = glm::mix(blend, towards, open * (0.35F + 0.65F * square(2 * boreal - 1)));
    const float tropical = (1 - glm::smoothstep(22.0F, 30.0F, std::abs(region.latitudeDegrees))) *
                           glm::smoothstep(600.0F, 1400.0F, belowTreeLine);
    // What a class calls conifers stays so in the tropics too.
    const float broadleaf = std::max(open, 1 - glm::smoothstep(kBroadleafBlend, kConiferBlend, blend));
    return glm::mix(temperate, kTropicalBlend, tropical * saturate(2 * broadleaf));
}

/// Desert, tundra and summits share their classes, but the last two are turf and stones, not sand.
void chill(const Region& region, Land& land) {
    const float cold = glm::smoothstep(50.0F, 60.0F, std::abs(region.latitudeDegrees));
    const float high = glm::smoothstep(2500.0F, 4500.0F, region.floorMetres);
    const float alpine = glm::smoothstep(900.0F, 1800.0F, region.reliefMetres) *
                         (1 - glm::smoothstep(0.5F, 0.9F, region.dryness));
    float& sand = land.ground[indexOf(GroundKind::Sand)];
    float& soil = land.ground[indexOf(GroundKind::Soil)];
    const float stones = std::max({cold * glm::smoothstep(0.3F, 0.6F, sand), 0.5F * high, alpine}) * sand;
    const float turf = cold * (sand - stones + 0.7F * soil);
    land.ground[indexOf(GroundKind::Scree)] += stones;
    land.grass = saturate(land.grass + turf);
    sand = (1 - cold) * (sand - stones);
    soil *= 1 - 0.7F * cold;
    land.shrubs *= 1 - 0.8F * cold;
}

/// See TerrainTile::climate.
Image climateOver(const Scene& scene, std::span<const dvec2> points, ivec2 size, double spacingMetres) {
    const uint32_t seed = hashOf(scene.file.seed, 0x5011);
    const std::vector<float> soils = throughLattice(
        points, spacingMetres, kRegionLatticeUnits, [&](std::span<const dvec2> at, double spacing) {
            return scene.ground->noiseAt(at, seed, {900e3, 8, 0.68F}, spacing);
        });
    Image climate(size);
    std::ranges::transform(scene.planet->regionsAt(points, spacingMetres), soils, climate.values().begin(),
                           [](const Region& region, float soil) {
                               return quantised({region.treeLineMetres / gpu::kHighestTreeLineMetres,
                                                 region.dryness + 0.03F * soil,
                                                 0.5F + region.latitudeDegrees / 180, 0.5F + 0.2F * soil});
                           });
    return climate;
}

class ClimateLayer final : public LandLayer {
public:
    void shapeStands(const Scene& scene, const GroundLattice& ground, StandLattice& stands) const override {
        const std::vector<Region> regions = scene.planet->regionsAt(ground.points, ground.spacingMetres);
        for (size_t index = 0; index < regions.size(); ++index) {
            float& blend = stands.blend.values()[index];
            blend = blendInClimate(regions[index], ground.heights.values()[index], blend,
                                   stands.blendWidths[index]);
            stands.treeLinesMetres[index] = regions[index].treeLineMetres;
        }
    }

    void paint(const Scene& scene, const LandSites& sites, std::span<Land> lands) const override {
        const std::vector<Region> regions = scene.planet->regionsAt(sites.points, sites.spacingMetres);
        for (size_t index = 0; index < lands.size(); ++index) {
            chill(regions[index], lands[index]);
            lands[index].dryness = regions[index].dryness;
        }
    }

    void finishTile(const Scene& scene, const TileInTheMaking& draft) const override {
        const GroundLattice& ground = draft.ground;
        draft.tile.climate = climateOver(scene, ground.points, ground.heights.size(), ground.spacingMetres);
        draft.tile.grain = grainFoldedOnCube(draft.tile.key.quad);
    }
};

}  // namespace

LayerPointer climateLayer() {
    return std::make_shared<ClimateLayer>();
}

}  // namespace verdure
