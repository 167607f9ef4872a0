#include "render/scene/loading/open_scene.hpp"

#include <fmt/core.h>

#include "render/core/build.hpp"
#include "render/core/error.hpp"
#include "render/core/hash.hpp"
#include "render/core/parallel.hpp"
#include "render/scene/coordinates.hpp"
#include "render/scene/land/cover_scale.hpp"
#include "render/scene/land/dem_file.hpp"
#include "render/scene/land/grass_map.hpp"
#include "render/scene/land/imagery.hpp"
#include "render/scene/land/land_cover.hpp"
#include "render/scene/land/planet.hpp"
#include "render/scene/land/planet_layers.hpp"
#include "render/scene/land/void_water.hpp"
#include "render/scene/land/water_shares.hpp"
#include "render/scene/loading/clump_file.hpp"
#include "render/scene/loading/inventory_builder.hpp"
#include "render/scene/loading/inventory_forest.hpp"
#include "render/scene/loading/inventory_place.hpp"
#include "render/scene/loading/inventory_surveys.hpp"
#include "render/scene/loading/land_choice.hpp"
#include "render/scene/loading/layer_overlap.hpp"
#include "render/scene/loading/scene_origin.hpp"
#include "render/scene/loading/scene_region.hpp"
#include "render/scene/loading/scene_species.hpp"
#include "render/scene/loading/way_files.hpp"
#include "render/scene/scene_place.hpp"
#include "render/scene/under_key.hpp"
#include "render/terrain/canopy_mix.hpp"

namespace verdure {
namespace {

/// A plain picture is stretched over the DEM, if that is one too.
std::optional<Box2> boundsForPictures(const RasterFile* dem) {
    return dem != nullptr && !dem->hasGeoreference() ? std::optional(dem->bounds()) : std::nullopt;
}

std::unique_ptr<RasterFile> openCover(SceneFile& file, const RasterFile* dem) {
    auto* cover = std::get_if<RasterCover>(&file.forest.cover);
    if (cover == nullptr) return nullptr;
    return underKey(file, "forest.cover.file", [&] {
        if (cover->fractionPerUnit == 0)
            cover->fractionPerUnit = 1 / fullValueOfPercent(file.folder / cover->file);
        return std::make_unique<RasterFile>(file.folder / cover->file, coverRange(1 / cover->fractionPerUnit),
                                            RasterReading{.bounds = boundsForPictures(dem)});
    });
}

std::unique_ptr<RasterFile> openClasses(const SceneFile& file, const RasterFile* dem) {
    if (!file.landCover) return nullptr;
    const RasterReading reading{.content = RasterContent::Classes, .bounds = boundsForPictures(dem)};
    return underKey(file, "landcover.file", [&] {
        return std::make_unique<RasterFile>(file.folder / file.landCover->file, kClassRange, reading);
    });
}

std::unique_ptr<RasterFile> openElevation(const SceneFile& file) {
    if (const auto* shape = std::get_if<Continents>(&file.elevation))
        return makeContinents(*shape, file.seed);
    const auto* dem = std::get_if<RasterElevation>(&file.elevation);
    if (dem == nullptr) return nullptr;
    return underKey(file, "elevation.file",
                    [&] { return openDem(file.folder / dem->file, dem->reading, file.waterLevelMetres); });
}

std::unique_ptr<RasterFile> openImagery(const SceneFile& file, const RasterFile* first) {
    if (!file.imagery) return nullptr;
    return underKey(file, "imagery.file", [&] {
        return openPhoto(file.folder / file.imagery->file, file.imagery->sizeMetres,
                         first != nullptr ? std::optional(first->bounds()) : std::nullopt);
    });
}

void loadGrassLooks(Scene& scene) {
    scene.grassLooks.resize(scene.file.grass.size());
    parallelFor(scene.grassLooks.size(), [&](size_t index) {
        scene.grassLooks[index] = underKey(scene.file, fmt::format("grass[{}].textures", index), [&] {
            return loadGrassLook(scene.file.grass[index], scene.file.folder);
        });
    });
}

void checkPlaces(const Scene& scene) {
    const Coordinates coordinates(scene, "");
    for (size_t index = 0; index < scene.file.plants.size(); ++index) {
        const PlacedPlant& plant = scene.file.plants[index];
        const Species& species = scene.species[scene.placedSpecies[index]];
        underKey(scene.file, fmt::format("plants[{}]", index), [&] {
            coordinates.locate(plant.at, "at");
            if (plant.variant < species.variants) return;
            throw InputError(
                fmt::format("variant: {} has variants 0 to {}", species.name, species.variants - 1));
        });
    }
    for (size_t index = 0; index < scene.file.fog.volumes.size(); ++index) {
        underKey(scene.file, fmt::format("fog.volumes[{}]", index),
                 [&] { coordinates.locate(scene.file.fog.volumes[index].at, "at"); });
    }
}

uint64_t revisionOf(const Scene& scene) {
    std::string stamps;
    for (const Species& species : scene.species) stamps += fmt::format("{} ", species.contentHash);
    for (const auto& look : scene.grassLooks) stamps += fmt::format("{} ", look->contentHash);
    for (const GroundRaster* layer : rastersOf(scene))
        stamps += fmt::format("{} {} ", layer->file().stamp(), layer->summary().mean);
    if (scene.landCover) stamps += fmt::format("{} ", scene.landCover->legend.textHash);
    if (scene.clumps) stamps += fmt::format("{} ", scene.clumps->contentHash());
    if (scene.grassMap) stamps += fmt::format("{} ", scene.grassMap->contentHash());
    if (scene.ways[0]) stamps += fmt::format("{} ", scene.ways[0]->digest());
    if (scene.inventory) stamps += fmt::format("{} ", scene.inventory->contentHash);
    return hashBytes(stamps, hashValues(buildHash(), scene.file.textHash, scene.origin.value_or(dvec2(0))));
}

void addBiomes(Scene& scene) {
    if (!scene.elevation)
        throw InputError(
            fmt::format("{}: a planet needs elevation or land cover, for its seas", scene.file.source));
    scene.classes = std::make_shared<const GroundRaster>(makeBiomes(*scene.elevation, scene.file.seed),
                                                         Crs::lonLat(), dvec2(0), *scene.ground);
    scene.file.landCover = {.legend = "igbp"};
}

uint32_t edgeSeedOf(const Scene& scene) {
    return hashOf(scene.file.seed, 0xc1a5);
}

void openLandOfPlanet(Scene& scene) {
    if (!scene.classes) addBiomes(scene);
    const uint32_t seed = edgeSeedOf(scene);
    scene.landCover = openLandCover(scene, {.classEdges = EdgeStyle::ofBiomes(seed),
                                            .shores = EdgeStyle::ofCoasts(seed),
                                            .withTropics = !scene.file.forest.regional,
                                            .seaFloor = scene.elevation.get()});
    scene.planet = std::make_shared<const Planet>(scene);
}

using PlaceRaster =
    std::function<std::unique_ptr<GroundRaster>(std::unique_ptr<RasterFile>&, std::string_view key)>;

/// The DEM is opened again, since all that is derived from it changes with its voids.
void floodVoids(Scene& scene, const PlaceRaster& onGround) {
    std::optional<Flood> flood = findFlood(scene);
    if (!flood) return;
    std::unique_ptr<RasterFile> dem = openElevation(scene.file);
    dem->flood(std::move(flood->water));
    scene.elevation = onGround(dem, "elevation.file");
    scene.floodedShare = flood->share;
    if (flood->unclassed) scene.file.waterLevelMetres = scene.file.waterLevelMetres.value_or(0);
}

void openLandOfLocalScene(Scene& scene, const PlaceRaster& onGround) {
    const uint32_t seed = edgeSeedOf(scene);
    if (scene.classes)
        scene.landCover = openLandCover(scene, {EdgeStyle::ofClasses(seed), EdgeStyle::ofShores(seed)});
    floodVoids(scene, onGround);
    if (scene.file.grassMap) scene.grassMap = openGrassMap(scene);
    if (!scene.elevation || !scene.file.waterLevelMetres) return;
    scene.flatWater = std::make_shared<const ShoreField>(
        *scene.elevation, flatWater(scene.elevation->file(), *scene.file.waterLevelMetres),
        EdgeStyle::ofShores(scene.file.seed));
}

}  // namespace

std::shared_ptr<const Scene> openScene(std::string id, SceneFile file) {
    auto elevation = openElevation(file);
    auto cover = openCover(file, elevation.get());
    const std::optional<Crs> stated = statedCrs(file);
    auto classes = openClasses(file, elevation.get());
    const RasterFile* first = elevation ? elevation.get() : cover.get();
    if (first == nullptr) first = classes.get();
    InventoryFiles inventory = readInventoryFiles(file, stated);
    ensureForest(file);
    if (first == nullptr) first = inventory.canopy.get();
    auto photo = openImagery(file, first);
    if (first == nullptr) first = photo.get();
    std::optional<ClumpRecords> clumps = readClumpFile(file, stated);
    std::optional<ScenePlace> listed = first == nullptr ? placeOfInventory(file, inventory) : std::nullopt;
    if (first == nullptr && !listed && clumps) listed = placeOfClumps(file, *clumps);
    const bool planet = file.curved && first != nullptr && spansGlobe(*first, stated);
    if (planet) checkPlanetLayers(file, classes.get(), stated);
    if (planet) listed = {Crs::lonLat(), {{-180, -90}, {180, 90}}, file.locationLonLat};
    const auto originOf = [&](const Box2& bounds) { return originFor(file, bounds, 1); };
    ScenePlace placement = listed ? *listed : placeOfRaster(file, first, stated, originOf);
    pinPlot(file, inventory, first == nullptr, placement);

    auto scene =
        std::make_shared<Scene>(Scene{.id = std::move(id), .file = std::move(file), .crs = placement.crs});
    (planet ? layOutPlanet : layOutLocalScene)(*scene, placement);
    if (first != nullptr && !planet) checkFitsLocalScene(*scene, *first);

    const auto crsOf = [&](const RasterFile& raster) {
        return raster.hasGeoreference() ? raster.crs().value_or(stated.value_or(scene->crs)) : scene->crs;
    };
    const auto shiftOf = [&](const RasterFile& raster) { return raster.crs() ? dvec2(0) : placement.shift; };
    const auto onGround = [&](std::unique_ptr<RasterFile>& raster, std::string_view key) {
        const RasterFile& opened = *raster;
        return underKey(scene->file, key, [&] {
            auto layer = std::make_unique<GroundRaster>(std::move(raster), crsOf(opened), shiftOf(opened),
                                                        *scene->ground);
            if (&opened != first && !planet) checkOverlaps(*scene, *layer);
            return layer;
        });
    };
    if (elevation) scene->elevation = onGround(elevation, "elevation.file");
    if (cover) scene->cover = onGround(cover, "forest.cover.file");
    if (classes) scene->classes = onGround(classes, "landcover.file");
    if (photo) scene->photo = onGround(photo, "imagery.file");
    if (inventory.canopy) scene->canopy = onGround(inventory.canopy, "canopy_height.file");
    if (scene->photo) scene->imagery = std::make_shared<const Imagery>(scene->photo);
    scene->year = scene->dataYear = scene->file.year.value_or(kUsualYear);
    adoptRegion(*scene);
    if (planet) openLandOfPlanet(*scene);
    if (!planet) openLandOfLocalScene(*scene, onGround);
    plantRegion(*scene);
    GroundedList list;
    if (scene->file.inventory.any()) list = buildInventory(*scene, std::move(inventory), placement.shift);
    if (clumps) scene->clumps = placeClumps(*scene, *std::move(clumps), placement.shift);
    scene->ways[0] = readWays(*scene, placement.shift);
    settleLines(*scene);
    chooseLand(*scene);
    loadAllSpecies(*scene);
    if (scene->flora) scene->canopyMix = canopyMixOf(*scene);
    loadGrassLooks(*scene);
    checkPlaces(*scene);
    scene->revision = revisionOf(*scene);
    addSurveys(*scene, std::move(list));
    return scene;
}

std::vector<const GroundRaster*> rastersOf(const Scene& scene) {
    std::vector rasters{scene.elevation.get(), scene.cover.get(), scene.classes.get(), scene.canopy.get(),
                        scene.photo.get()};
    std::erase(rasters, nullptr);
    return rasters;
}

}  // namespace verdure
