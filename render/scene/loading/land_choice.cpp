#include "render/scene/loading/land_choice.hpp"

#include "render/scene/land/land_cover.hpp"
#include "render/terrain/layers/open_sea.hpp"
#include "render/terrain/relief/reliefs.hpp"

namespace verdure {
namespace {

bool hasUse(const Scene& scene, float (UseShares::*share)() const) {
    return scene.landCover && (scene.landCover->meanUses().*share)() > 0;
}

/// A user's own legend and a raster of cover both say just how dense the trees are.
LayerPointer floraCoverOf(const Scene& scene) {
    const bool leftOpen = scene.flora && scene.landCover && scene.landCover->legend.builtIn && !scene.cover;
    return leftOpen ? floraCoverLayer() : nullptr;
}

std::vector<LayerPointer> layersOfLocalScene(const Scene& scene) {
    const SceneFile& file = scene.file;
    const bool madeUpCover = std::holds_alternative<NoiseCover>(file.forest.cover);
    const bool hasLakes =
        scene.landCover && std::ranges::any_of(scene.landCover->legend.classes, &LandClass::water);
    return {statedCoverLayer(scene),
            scene.grassMap && madeUpCover ? grassMapClearingLayer() : nullptr,
            scene.landCover ? classLayer() : nullptr,
            floraCoverOf(scene),
            scene.flora ? floraLayer(scene) : nullptr,
            openGroundLayer(),
            hasUse(scene, &UseShares::farmedOrBuilt) ? settlementLayer() : nullptr,
            hasUse(scene, &UseShares::marshy) ? marshLayer(scene) : nullptr,
            growthLayer(),
            scene.surroundings,
            scene.imagery ? photoLayer() : nullptr,
            scene.grassMap ? grassMapLayer() : nullptr,
            scene.inventory ? inventoryLayer() : nullptr,
            scene.clumps ? clumpListLayer() : nullptr,
            editLayer(),
            hasLakes ? lakeLayer() : nullptr,
            file.waterLevelMetres ? waterLevelLayer(*file.waterLevelMetres) : nullptr,
            wayLayer(),
            hasLakes || file.waterLevelMetres || file.rivers ? bedLayer() : nullptr,
            groveLayer(),
            file.scenery ? nullptr : noSceneryLayer()};
}

std::vector<LayerPointer> layersOfPlanet(const Scene& scene) {
    return {statedCoverLayer(scene),
            classLayer(),
            floraCoverOf(scene),
            scene.flora ? floraLayer(scene) : nullptr,
            climateLayer(),
            openGroundLayer(),
            growthLayer(),
            planetWoodsLayer(),
            hasUse(scene, &UseShares::farmedOrBuilt) ? settlementLayer() : nullptr,
            marshLayer(scene),
            scene.imagery ? photoLayer() : nullptr,
            editLayer(),
            planetWaterLayer(),
            bedLayer(),
            groveLayer()};
}

}  // namespace

std::shared_ptr<const Relief> reliefOfLocalScene(const Scene& scene) {
    if (scene.elevation) return rasterRelief(scene);
    if (const auto* shape = std::get_if<NoiseElevation>(&scene.file.elevation))
        return noiseRelief(scene, *shape);
    return levelRelief(std::get<LevelElevation>(scene.file.elevation));
}

void chooseLand(Scene& scene) {
    if (scene.planet) {
        scene.relief = planetRelief(scene);
        scene.landLayers = layersOfPlanet(scene);
    } else {
        scene.relief = reliefOfLocalScene(scene);
        scene.surroundings = surroundingsLayer(scene);
        scene.landLayers = layersOfLocalScene(scene);
    }
    std::erase(scene.landLayers, nullptr);
    if (std::optional<OpenSea> sea = scene.planet ? std::nullopt : findOpenSea(scene)) {
        scene.seaMetres = sea->levelMetres;
        scene.landLayers.push_back(openSeaLayer(*std::move(sea)));
    }
}

}  // namespace verdure
