#include "render/terrain/planet_field.hpp"

#include "render/core/coarse_lattice.hpp"
#include "render/core/hash.hpp"
#include "render/scene/land/land_cover.hpp"
#include "render/scene/land/tree_mixes.hpp"
#include "render/terrain/land_noise.hpp"
#include "render/terrain/relief.hpp"

namespace verdure {
namespace {

constexpr double kRegionLatticeUnits = 2048;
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

/// For each point: the floor of the made-up relief, its height, and how ridged it is.
std::vector<dvec3> reliefShapes(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    const std::vector<float> heights = scene.elevation ? scene.elevation->smooth(points, spacingMetres)
                                                       : std::vector<float>(points.size(), 0);
    const Fractal massifs{5 * scene.planet->reliefWavelengthMetres(), 2, 0.8F};
    const uint32_t seed = hashOf(scene.file.seed, 0x3a551f);
    std::vector<dvec3> shapes(points.size());
    for (size_t index = 0; index < points.size(); ++index) {
        const dvec3 direction = scene.ground->directionOf(points[index]);
        const Region region = scene.planet->regionAt(direction);
        // Massifs fill the scales between the data's cells and the ridges.
        const float massif =
            1 + 0.27F * glm::clamp(fbm(kEarthRadiusMetres * direction, seed, massifs, spacingMetres), -2.0F,
                                   1.5F);
        shapes[index] = {meanLandMetres(region, heights[index]) - kMeanOverFloor * region.reliefMetres,
                         massif * region.reliefMetres, saturate(region.reliefMetres / 1100)};
    }
    return shapes;
}

void addRegion(Region& sum, const Region& region, float weight) {
    for (const auto member : {&Region::reliefMetres, &Region::nearSea, &Region::floorMetres, &Region::dryness,
                              &Region::latitudeDegrees, &Region::treeLineMetres})
        sum.*member += weight * region.*member;
}

}  // namespace

Region regionAt(const Scene& scene, dvec2 point) {
    return scene.planet->regionAt(scene.ground->directionOf(point));
}

std::vector<Region> regionsAt(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    const auto field = [&](std::span<const dvec2> at, double /*spacing*/) {
        std::vector<Region> regions(at.size());
        std::ranges::transform(at, regions.begin(), std::bind_front(regionAt, std::cref(scene)));
        return regions;
    };
    return throughLattice(points, spacingMetres, kRegionLatticeUnits, field, addRegion);
}

double planetLatticeUnits(const GroundRaster& raster) {
    return std::ldexp(1.0, std::clamp(std::ilogb(raster.cellMetres() / 16), 0, 8));
}

std::vector<Shore> planetShores(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    const ShoreField& field = scene.landCover->shores;
    const double cell = planetLatticeUnits(*scene.classes);
    if (spacingMetres >= cell) return field.shoresAt(points, spacingMetres);
    const auto reach = static_cast<float>(field.reachMetres());
    const std::vector<float> rough =
        throughLattice(points, spacingMetres, cell, [&](std::span<const dvec2> at, double spacing) {
            std::vector<float> metres;
            for (const Shore& shore : field.shoresAt(at, spacing))
                metres.push_back(std::max(shore.metres, -reach));
            return metres;
        });
    const auto nearness = [&](float metres) {
        return static_cast<float>(1 - glm::smoothstep(cell, 2 * cell, double{std::abs(metres)}));
    };
    std::vector<dvec2> near;
    for (size_t index = 0; index < points.size(); ++index) {
        if (nearness(rough[index]) > 0) near.push_back(points[index]);
    }
    const std::vector<Shore> exact = field.shoresAt(near, spacingMetres);
    std::vector<Shore> shores(points.size());
    for (size_t index = 0, next = 0; index < points.size(); ++index) {
        const float share = nearness(rough[index]);
        shores[index].metres = share > 0 ? glm::mix(rough[index], exact[next++].metres, share) : rough[index];
    }
    return shores;
}

std::vector<float> planetHeights(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    const std::vector<dvec3> shapes =
        throughLattice(points, spacingMetres, planetLatticeUnits(*scene.firstLayer()),
                       std::bind_front(reliefShapes, std::cref(scene)),
                       [](dvec3& sum, const dvec3& shape, double weight) { sum += weight * shape; });
    const double wavelengthMetres = scene.planet->reliefWavelengthMetres();
    std::vector<NoiseElevation> reliefs(points.size());
    std::ranges::transform(shapes, reliefs.begin(), [&](const dvec3& shape) {
        return NoiseElevation{shape.x, shape.x + shape.y, wavelengthMetres, shape.z};
    });
    return noiseRelief(reliefs, scene.file.seed, onGlobe(scene, points), spacingMetres);
}

void gatherIntoWoods(const Scene& scene, const Sites& sites, std::span<float> cover) {
    const uint32_t seed = hashOf(scene.file.seed, 0xc0fe);
    // Detail too fine for the spacing turns a sharp edge into a gradual one.
    const float edge = 0.2F + std::min(1.5F, static_cast<float>(5 * sites.spacingMetres / kWoodsMetres));
    const float gathered = kGatheredShare * octaveWeight(kWoodsMetres, sites.spacingMetres);
    const std::vector<Region> regions = regionsAt(scene, sites.points, sites.spacingMetres);
    const std::vector<float> noises =
        landNoise(scene, sites.points, seed, {kWoodsMetres, 8, 0.66F}, sites.spacingMetres);
    for (size_t index = 0; index < cover.size(); ++index) {
        if (cover[index] <= 0) continue;
        const float noise = noises[index];
        const float wooded = glm::smoothstep(-edge, edge, normalQuantile(cover[index] / kWoodsCover) - noise);
        const float exposure = glm::smoothstep(
            -260.0F, 90.0F, sites.heights[index] + 45 * noise - regions[index].treeLineMetres);
        const float cliff =
            glm::smoothstep(0.85F, 1.25F, glm::length(sites.gradients[index]) + 0.08F * noise);
        cover[index] = glm::mix(cover[index], std::max(kWoodsCover, cover[index]) * wooded, gathered) *
                       (1 - exposure) * (1 - cliff);
    }
}

float unresolvedVarianceOfWoods(float cover, double spacingMetres) {
    const auto unresolved =
        static_cast<float>(glm::smoothstep(0.0, 0.6, std::sqrt(spacingMetres / kWoodsMetres)));
    return unresolved * square(kGatheredShare) * cover * std::max(kWoodsCover - cover, 0.0F);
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

Image climateOver(const Scene& scene, std::span<const dvec2> points, ivec2 size, double spacingMetres) {
    const uint32_t seed = hashOf(scene.file.seed, 0x5011);
    const std::vector<float> soils = throughLattice(
        points, spacingMetres, kRegionLatticeUnits, [&](std::span<const dvec2> at, double spacing) {
            return landNoise(scene, at, seed, {900e3, 8, 0.68F}, spacing);
        });
    Image climate(size);
    std::ranges::transform(regionsAt(scene, points, spacingMetres), soils, climate.values().begin(),
                           [](const Region& region, float soil) {
                               return quantised({region.treeLineMetres / gpu::kHighestTreeLineMetres,
                                                 region.dryness + 0.03F * soil,
                                                 0.5F + region.latitudeDegrees / 180, 0.5F + 0.2F * soil});
                           });
    return climate;
}

}  // namespace verdure
