#include "render/terrain/layers/layers.hpp"

#include "render/core/coarse_lattice.hpp"
#include "render/core/hash.hpp"
#include "render/scene/land/planet.hpp"
#include "render/scene/land/region_map.hpp"
#include "render/scene/land/tree_mixes.hpp"

namespace verdure {
namespace {

/// This is for a planet that names its species. It moves a stand's blend towards the tropical or the conifer
/// mix, as far as the `width` of its classes' range leaves that open.
float blendInClimate(const Landscape& landscape, float heightMetres, float blend, float width) {
    const float belowTreeLine = landscape.treeLineMetres - heightMetres;
    const float open = saturate(width / (kConiferBlend - kBroadleafBlend));
    const float boreal = 1 - glm::smoothstep(500.0F, 2300.0F, belowTreeLine);
    const float towards = glm::mix(kBroadleafBlend, kConiferBlend, boreal);
    const float temperate = glm::mix(blend, towards, open * (0.35F + 0.65F * square(2 * boreal - 1)));
    const float tropical = (1 - glm::smoothstep(22.0F, 30.0F, std::abs(landscape.latitudeDegrees))) *
                           glm::smoothstep(600.0F, 1400.0F, belowTreeLine);
    // What a class calls conifers stays so in the tropics too.
    const float broadleaf = std::max(open, 1 - glm::smoothstep(kBroadleafBlend, kConiferBlend, blend));
    return glm::mix(temperate, kTropicalBlend, tropical * saturate(2 * broadleaf));
}

/// Desert, tundra and summits share their classes, but the last two are turf and stones, not sand.
void chill(const Landscape& landscape, Land& land) {
    const float cold = glm::smoothstep(50.0F, 60.0F, std::abs(landscape.latitudeDegrees));
    const float high = glm::smoothstep(2500.0F, 4500.0F, landscape.floorMetres);
    const float alpine = glm::smoothstep(900.0F, 1800.0F, landscape.heightRangeMetres) *
                         (1 - glm::smoothstep(0.5F, 0.9F, landscape.dryness));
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

/// See TerrainTile, and landInClimate in shaders/frame/locality.glsl.
void paintClimate(const Scene& scene, const GroundLattice& ground, TerrainTile& tile) {
    const uint32_t seed = hashOf(scene.file.seed, 0x5011);
    const std::vector<float> soils =
        throughLattice(ground.points, ground.spacingMetres, kLandscapeLatticeUnits,
                       [&](std::span<const dvec2> at, double spacing) {
                           return scene.ground->noiseAt(at, seed, {500e3, 7, 0.68F}, spacing);
                       });
    const Settings settings = scene.regions->settingsAt(ground.points, ground.spacingMetres);
    tile.climate = tile.minerals = Image(ground.heights.size());
    for (size_t index = 0; index < ground.points.size(); ++index) {
        const Climate& climate = settings[index].climate;
        const vec2 warmth =
            (vec2(climate.januaryCelsius, climate.julyCelsius) - gpu::kColdestCelsius) / gpu::kCelsiusRange;
        tile.climate.values()[index] = quantised({warmth, 0.5F + 0.5F * climate.wetSeason, climate.dryness});
        const vec4 minerals = settings[index].minerals + soils[index] * vec4(0.05F, 0.1F, 0, 0);
        tile.minerals.values()[index] = quantised((minerals + vec4(0, 1, 0, 1)) /
                                                  vec4(gpu::kBrightestMineral, 2, gpu::kBrightestMineral, 2));
    }
}

class ClimateLayer final : public LandLayer {
public:
    void shapeStands(const Scene& scene, const GroundLattice& ground, StandLattice& stands) const override {
        const std::vector<Landscape> landscapes =
            scene.planet->landscapesAt(ground.points, ground.spacingMetres);
        for (size_t index = 0; index < landscapes.size(); ++index) {
            float& blend = stands.blend.values()[index];
            if (!scene.flora)
                blend = blendInClimate(landscapes[index], ground.heights.values()[index], blend,
                                       stands.blendWidths[index]);
            stands.treeLinesMetres[index] = landscapes[index].treeLineMetres;
        }
    }

    void paint(const Scene& scene, const LandSites& sites, std::span<Land> lands) const override {
        const std::vector<Landscape> landscapes =
            scene.planet->landscapesAt(sites.points, sites.spacingMetres);
        for (size_t index = 0; index < lands.size(); ++index) chill(landscapes[index], lands[index]);
    }

    void finishTile(const Scene& scene, const TileInTheMaking& draft) const override {
        paintClimate(scene, draft.ground, draft.tile);
        draft.tile.grain = grainFoldedOnCube(draft.tile.key.quad);
    }
};

}  // namespace

LayerPointer climateLayer() {
    return std::make_shared<ClimateLayer>();
}

}  // namespace verdure
