#include "render/scene/loading/scene_region.hpp"

#include <algorithm>

#include "render/core/statistics.hpp"
#include "render/inventory/tree_tops.hpp"
#include "render/regions/atlas.hpp"
#include "render/scene/inventory.hpp"
#include "render/scene/land/flora.hpp"
#include "render/scene/land/land_cover.hpp"
#include "render/scene/land/region_map.hpp"
#include "render/scene/loading/land_choice.hpp"
#include "render/scene/under_key.hpp"
#include "render/terrain/lattice.hpp"

namespace verdure {
namespace {

/// It serves a scene that has no place on Earth.
constexpr const char* kUsualRegion = "central-europe";

bool hasPlace(const Scene& scene) {
    return scene.ground->centreLonLat() != SceneFile{}.locationLonLat;
}

/// A region that is borrowed from the other hemisphere keeps its seasons in step with the sun.
Setting movedTo(const Region& region, double latitudeDegrees) {
    Setting setting = region.setting;
    if (region.latitudeDegrees * latitudeDegrees >= 0) return setting;
    std::swap(setting.climate.januaryCelsius, setting.climate.julyCelsius);
    setting.climate.wetSeason *= -1;
    return setting;
}

/// Whoever describes the ground or its grass gets just that.
Setting withUsersOwn(Setting setting, const SceneFile& file) {
    setting.climate.dryness = static_cast<float>(file.ground.dryness.value_or(setting.climate.dryness));
    if (file.regionalGrass && !file.ground.dryness) return setting;
    setting.grassCover = setting.flowers = 1;
    setting.shrubs = 0;
    return setting;
}

RegionMap regionOf(const Scene& scene) {
    const SceneFile& file = scene.file;
    const dvec2 lonLat = scene.ground->centreLonLat();
    const RegionBlend blend(lonLat);
    const Region& usual = hasPlace(scene) ? blend.leader() : regionNamed(kUsualRegion);
    const Region& region =
        file.region.empty() ? usual : *underKey(file, "region", [&] { return &regionNamed(file.region); });
    const bool atHome = hasPlace(scene) && &region == &usual;
    return {region, withUsersOwn(atHome ? blend.setting() : movedTo(region, lonLat.y), file)};
}

/// Where the only trees are single ones or mapped stands, their species replace the forest's, which must then
/// be a plain list.
bool holdsOnlyItsOwnTrees(const Scene& scene) {
    const auto* even = std::get_if<EvenCover>(&scene.file.forest.cover);
    const bool generates = even == nullptr || even->fraction > 0 || scene.classes ||
                           (scene.canopy && !resolvesTrees(scene.canopy->cellMetres()));
    return scene.file.inventory.any() && !generates;
}

TreeShares treesOfUsualAltitudes(const Scene& scene) {
    const HeightStatistics land = reliefOfLocalScene(scene)->statistics();
    return scene.regions->only()->treesBetween(land.mean - land.deviation, land.mean + land.deviation);
}

/// A flora does not go by the list's shares, but the user's trees that have no species do.
void shareOutFlora(Scene& scene) {
    constexpr float kTrace = 1e-6F;
    TreeShares usual = treesOfUsualAltitudes(scene);
    for (SpeciesShare& entry : scene.file.forest.species) entry.share = std::max(usual[entry.source], kTrace);
}

void listRegionalSpecies(Scene& scene) {
    Forest& forest = scene.file.forest;
    for (const auto& [name, share] : treesOfUsualAltitudes(scene)) forest.species.push_back({name, share});
    forest.regional = false;
}

/// How wooded the scene's rasters say that some points are. It is 0 where none says.
std::vector<float> woodsInRasters(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    std::vector<float> woods(points.size());
    if (scene.landCover && !scene.cover) {
        std::ranges::transform(scene.landCover->classes.traitsAt(points, spacingMetres), woods.begin(),
                               [](const ClassTraits& traits) { return traits.trees / kClosedCover; });
    }
    for (const GroundRaster* raster : {scene.cover.get(), scene.canopy.get()}) {
        if (raster == nullptr) continue;
        std::ranges::transform(
            woods, raster->linear(points, spacingMetres), woods.begin(),
            [](float others, const auto& sample) { return std::max(others, sample.positive); });
    }
    return woods;
}

/// Trees start to shrink this far below the tree line.
constexpr float kStuntedMetres = 400;

/// Some of the points at which the user's rasters, trees and stands have woods.
std::vector<dvec2> woodedPoints(const Scene& scene) {
    constexpr int kCells = 48;
    constexpr size_t kMostTrees = 2000;
    std::vector<dvec2> points = latticePoints(scene.boundsGround, kCells);
    const std::vector<float> woods = woodsInRasters(scene, points, scene.boundsGround.size().x / kCells);
    std::erase_if(points, [&](const dvec2& point) { return woods[&point - points.data()] < 0.6F; });
    if (!scene.inventory) return points;
    const auto& trees = scene.inventory->trees.all();
    for (size_t index = 0; index < trees.size(); index += 1 + trees.size() / kMostTrees)
        points.push_back(trees[index].at);
    for (const Area& stand : scene.inventory->standAreas.areas()) points.push_back(stand.bounds().centre());
    return points;
}

/// The climate's tree line, or a higher one that leaves room for the trees that the user has asked for.
float treeLineMetres(const Scene& scene, const Relief& relief, float usualMetres) {
    constexpr float kAboveHighestMetres = 100;
    const Forest& forest = scene.file.forest;
    const HeightStatistics land = relief.statistics();
    if (land.high < usualMetres - kStuntedMetres) return usualMetres;
    const auto* even = std::get_if<EvenCover>(&forest.cover);
    if (even != nullptr && even->fraction > 0) return land.high + kStuntedMetres;
    const std::vector<dvec2> wooded = woodedPoints(scene);
    if (!wooded.empty()) {
        const double highest = quantileOf(relief.heightsAt(wooded, scene.boundsGround.size().x / 256), 0.98);
        return std::max(usualMetres, static_cast<float>(highest) + kAboveHighestMetres);
    }
    if (forest.regional || forest.species.empty()) return usualMetres;
    if (land.mean > usualMetres) return land.mean + std::max(land.deviation, kStuntedMetres);
    return std::max(usualMetres, land.low + kStuntedMetres);
}

}  // namespace

void adoptRegion(Scene& scene) {
    SceneFile& file = scene.file;
    const bool planet = scene.ground->isPlanet();
    file.forest.regional |= file.forest.species.empty() && (planet || scene.classes);
    scene.climateHeedsAltitude = planet || hasPlace(scene) || file.forest.regional || !file.region.empty();
    scene.regions =
        std::make_shared<const RegionMap>(planet ? RegionMap(file.ground.dryness) : regionOf(scene));
    if (planet) return;
    if (file.regionalGrass) file.grass = builtInGrassLayers(scene.regions->only()->grass);
    if (file.forest.regional && holdsOnlyItsOwnTrees(scene)) listRegionalSpecies(scene);
}

void plantRegion(Scene& scene) {
    if (!scene.file.forest.regional) return;
    scene.flora = std::make_shared<const Flora>(
        scene.regions->regions(), scene.landCover ? scene.landCover->trees.mixes : std::vector<TreeMix>(),
        scene.file);
    if (scene.file.inventory.any()) shareOutFlora(scene);
}

// Land cover and photos show their own snow, so they get no line for it.
void settleLines(Scene& scene) {
    if (!scene.climateHeedsAltitude || scene.planet) return;
    SceneFile& file = scene.file;
    const Climate climate = scene.regions->settingAt({}).climate;
    const float usual = gpu::treeLineMetresOf(climate);
    if (!file.forest.treeLineMetres)
        file.forest.treeLineMetres = treeLineMetres(scene, *reliefOfLocalScene(scene), usual);
    if (!file.ground.snowLineMetres && !scene.landCover && !scene.photo)
        file.ground.snowLineMetres =
            gpu::snowLineMetresOf(climate) + std::max(*file.forest.treeLineMetres - usual, 0.0);
}

}  // namespace verdure
