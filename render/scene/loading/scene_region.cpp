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

/// Single trees and stands draw their unnamed members from one list, which cannot change with the altitude.
bool needsOneList(const Scene& scene) {
    const InventorySettings& inventory = scene.file.inventory;
    return inventory.trees || inventory.stands || (scene.canopy && resolvesTrees(scene.canopy->cellMetres()));
}

void listRegionalSpecies(Scene& scene) {
    const HeightStatistics land = reliefOfRegion(scene)->statistics();
    Forest& forest = scene.file.forest;
    for (const auto& [name, share] :
         scene.regions->only()->treesBetween(land.mean - land.deviation, land.mean + land.deviation))
        forest.species.push_back({name, share});
    forest.regional = false;
}

/// How wooded the scene's rasters say that some points are. It is empty if none says.
std::vector<float> woodsInRasters(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    if (!scene.cover && !scene.canopy && !scene.landCover) return {};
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

/// The lowest tree line that leaves room for the trees that the user has asked for.
float leastTreeLineMetres(const Scene& scene, const Relief& relief) {
    constexpr int kCells = 48;
    constexpr float kStuntedMetres = 400;  // Trees start to shrink this far below the line.
    const Forest& forest = scene.file.forest;
    const HeightStatistics land = relief.statistics();
    const auto* even = std::get_if<EvenCover>(&forest.cover);
    if (needsOneList(scene) || (even != nullptr && even->fraction > 0)) return land.high + kStuntedMetres;
    const std::vector<dvec2> points = latticePoints(scene.boundsGround, kCells);
    const double spacingMetres = scene.boundsGround.size().x / kCells;
    const std::vector<float> woods = woodsInRasters(scene, points, spacingMetres);
    if (woods.empty()) return forest.regional ? land.low - 1e4F : land.mean + land.deviation;
    std::vector<float> heights = relief.heightsAt(points, spacingMetres);
    std::erase_if(heights, [&](const float& height) { return woods[&height - heights.data()] < 0.6F; });
    return heights.empty() ? land.low - 1e4F : static_cast<float>(quantileOf(std::move(heights), 0.98));
}

/// Land cover and photos show their own snow, so they get no line.
void settleLines(Scene& scene) {
    constexpr float kWellBelowMetres = 400;
    SceneFile& file = scene.file;
    const Climate climate = scene.regions->settingAt({}).climate;
    const float usual = gpu::treeLineMetresOf(climate);
    const std::shared_ptr<const Relief> relief = reliefOfRegion(scene);
    if (!file.forest.treeLineMetres) {
        const bool matters = relief->statistics().high > usual - kWellBelowMetres;
        file.forest.treeLineMetres = matters ? std::max(usual, leastTreeLineMetres(scene, *relief)) : usual;
    }
    if (!file.ground.snowLineMetres && !scene.landCover && !scene.photo)
        file.ground.snowLineMetres =
            gpu::snowLineMetresOf(climate) + std::max(*file.forest.treeLineMetres - usual, 0.0);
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
    if (file.forest.regional && needsOneList(scene)) listRegionalSpecies(scene);
}

void plantRegion(Scene& scene) {
    if (scene.file.forest.regional) {
        scene.flora = std::make_shared<const Flora>(
            scene.regions->regions(), scene.landCover ? scene.landCover->trees.mixes : std::vector<TreeMix>(),
            scene.file);
    }
    if (scene.climateHeedsAltitude && !scene.planet) settleLines(scene);
}

}  // namespace verdure
