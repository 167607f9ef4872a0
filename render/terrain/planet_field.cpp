#include "render/terrain/planet_field.hpp"

#include "render/core/hash.hpp"
#include "render/scene/tree_mixes.hpp"
#include "render/terrain/land_noise.hpp"
#include "render/terrain/relief.hpp"

namespace verdure {
namespace {

constexpr float kWoodsCover = 0.88F;
constexpr double kWoodsMetres = 2400;
/// The rest of the trees stand scattered.
constexpr float kGatheredShare = 0.85F;

/// The data's cells hold the mean of land and sea floor, so a coast's land is raised clear of the sea.
float meanLandMetres(const Region& region, float dataMetres) {
    constexpr float kClearMetres = 3;
    return glm::mix(dataMetres, std::max(dataMetres, kClearMetres + kMeanOverFloor * region.reliefMetres),
                    region.nearSea);
}

}  // namespace

Region regionAt(const Scene& scene, dvec2 point) {
    return scene.planet->regionAt(scene.ground->directionOf(point));
}

std::vector<float> planetHeights(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    std::vector<float> heights = scene.elevation ? scene.elevation->smooth(points, spacingMetres)
                                                 : std::vector<float>(points.size(), 0);
    const double wavelength = scene.planet->reliefWavelengthMetres();
    const uint32_t seed = hashOf(scene.file.seed, 0x3a551f);
    for (size_t index = 0; index < points.size(); ++index) {
        const dvec3 direction = scene.ground->directionOf(points[index]);
        const dvec3 metres = kEarthRadiusMetres * direction;
        const Region region = scene.planet->regionAt(direction);
        // Massifs fill the scales between the data's cells and the ridges.
        const float massif =
            1 + 0.27F * glm::clamp(fbm(metres, seed, {5 * wavelength, 2, 0.8F}, spacingMetres), -2.0F, 1.5F);
        const double floor = meanLandMetres(region, heights[index]) - kMeanOverFloor * region.reliefMetres;
        const NoiseElevation shape{floor, floor + massif * region.reliefMetres, wavelength,
                                   saturate(region.reliefMetres / 1300.0)};
        heights[index] = noiseRelief(shape, scene.file.seed, metres, spacingMetres);
    }
    return heights;
}

void gatherIntoWoods(const Scene& scene, const Sites& sites, std::span<float> cover) {
    const uint32_t seed = hashOf(scene.file.seed, 0xc0fe);
    // Detail too fine for the spacing turns a sharp edge into a gradual one.
    const float edge = 0.2F + std::min(1.5F, static_cast<float>(5 * sites.spacingMetres / kWoodsMetres));
    const float gathered = kGatheredShare * octaveWeight(kWoodsMetres, sites.spacingMetres);
    for (size_t index = 0; index < cover.size(); ++index) {
        if (cover[index] <= 0) continue;
        const float noise =
            landNoise(scene, sites.points[index], seed, {kWoodsMetres, 8, 0.66F}, sites.spacingMetres);
        const float wooded = glm::smoothstep(-edge, edge, normalQuantile(cover[index] / kWoodsCover) - noise);
        const float exposure = glm::smoothstep(
            -260.0F, 90.0F,
            sites.heights[index] + 45 * noise - regionAt(scene, sites.points[index]).treeLineMetres);
        const float cliff =
            glm::smoothstep(0.85F, 1.25F, glm::length(sites.gradients[index]) + 0.08F * noise);
        cover[index] = glm::mix(cover[index], std::max(kWoodsCover, cover[index]) * wooded, gathered) *
                       (1 - exposure) * (1 - cliff);
    }
}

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

void chill(const Region& region, Land& land) {
    const float cold = glm::smoothstep(50.0F, 60.0F, std::abs(region.latitudeDegrees));
    const float high = glm::smoothstep(2500.0F, 4500.0F, region.floorMetres);
    float& sand = land.ground[indexOf(GroundKind::Sand)];
    float& soil = land.ground[indexOf(GroundKind::Soil)];
    const float stones = std::max(cold * glm::smoothstep(0.3F, 0.6F, sand), 0.5F * high) * sand;
    const float turf = cold * (sand - stones + 0.7F * soil);
    land.ground[indexOf(GroundKind::Scree)] += stones;
    land.grass = saturate(land.grass + turf);
    sand = (1 - cold) * (sand - stones);
    soil *= 1 - 0.7F * cold;
    land.shrubs *= 1 - 0.8F * cold;
}

Image climateOver(const Scene& scene, std::span<const dvec2> points, ivec2 size, double spacingMetres) {
    const uint32_t seed = hashOf(scene.file.seed, 0x5011);
    Image climate(size);
    std::ranges::transform(points, climate.values().begin(), [&](dvec2 point) {
        const Region region = regionAt(scene, point);
        const float soil = landNoise(scene, point, seed, {900e3, 8, 0.68F}, spacingMetres);
        return quantised({region.treeLineMetres / gpu::kHighestTreeLineMetres, region.dryness + 0.03F * soil,
                          0.5F + region.latitudeDegrees / 180, 0.5F + 0.2F * soil});
    });
    return climate;
}

}  // namespace verdure
