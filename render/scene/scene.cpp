#include "render/scene/scene.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/hash.hpp"
#include "render/core/parallel.hpp"
#include "render/geo/cube.hpp"
#include "render/scene/clump_file.hpp"
#include "render/scene/coordinates.hpp"
#include "render/scene/dem_file.hpp"
#include "render/scene/grass_map.hpp"
#include "render/scene/imagery.hpp"
#include "render/scene/inventory_builder.hpp"
#include "render/scene/inventory_forest.hpp"
#include "render/scene/inventory_place.hpp"
#include "render/scene/land_cover.hpp"
#include "render/scene/layer_overlap.hpp"
#include "render/scene/planet.hpp"
#include "render/scene/planet_layers.hpp"
#include "render/scene/under_key.hpp"
#include "render/scene/water_shares.hpp"

namespace verdure {
namespace {

/// A plain picture is stretched over `dem`, if that is one too.
template <typename Layer>
std::unique_ptr<RasterFile> openRaster(const SceneFile& file, const Layer* layer, std::string_view key,
                                       ValidRange valid, const RasterFile* dem = nullptr) {
    if (layer == nullptr) return nullptr;
    RasterReading reading;
    if (dem != nullptr && !dem->hasGeoreference()) reading.bounds = dem->bounds();
    return underKey(file, key,
                    [&] { return std::make_unique<RasterFile>(file.folder / layer->file, valid, reading); });
}

std::unique_ptr<RasterFile> openElevation(const SceneFile& file) {
    if (const auto* shape = std::get_if<Continents>(&file.elevation))
        return makeContinents(*shape, file.seed);
    const auto* dem = std::get_if<RasterElevation>(&file.elevation);
    if (dem == nullptr) return nullptr;
    return underKey(file, "elevation.file", [&] { return openDem(file.folder / dem->file, dem->reading); });
}

std::unique_ptr<RasterFile> openImagery(const SceneFile& file, const RasterFile* first) {
    if (!file.imagery) return nullptr;
    return underKey(file, "imagery.file", [&] {
        return openPhoto(file.folder / file.imagery->file, file.imagery->sizeMetres,
                         first != nullptr ? std::optional(first->bounds()) : std::nullopt);
    });
}

std::optional<Crs> statedCrs(const SceneFile& file) {
    if (file.crs.empty()) return std::nullopt;
    if (std::optional<Crs> crs = Crs::fromDefinition(file.crs)) return crs;
    throw InputError(fmt::format("{}: key 'crs': '{}' is no known CRS; give a code such as EPSG:32632",
                                 file.source, file.crs));
}

ScenePlace placeAtLocation(const SceneFile& file, const RasterFile* first) {
    const Box2 bounds = first != nullptr ? first->bounds() : Box2{dvec2(0), dvec2(file.sizeMetres)};
    constexpr double kSmallestCellMetres = 0.02;
    if (first != nullptr && first->hasGeoreference() &&
        bounds.size().x / first->size().x < kSmallestCellMetres) {
        throw InputError(fmt::format(
            "{}: it has no CRS, and its cells look like degrees; give --crs EPSG:4326, or 'crs' in {}",
            first->path().string(), file.source));
    }
    return {Crs::centredOn(file.locationLonLat),
            {-bounds.size() / 2.0, bounds.size() / 2.0},
            file.locationLonLat,
            -bounds.centre()};
}

ScenePlace place(const SceneFile& file, const RasterFile* first, const std::optional<Crs>& fallback) {
    if (first == nullptr || !first->hasGeoreference()) return placeAtLocation(file, first);
    const std::optional<Crs>& crs = first->crs() ? first->crs() : fallback;
    if (!crs) return placeAtLocation(file, first);
    const dvec2 centre = CrsTransform(*crs, Crs::lonLat())(first->bounds().centre());
    if (!isFinite(centre) || std::abs(centre.y) > 90) {
        throw InputError(
            fmt::format("{}: its coordinates are no place on Earth in {}; check --crs, or 'crs' in {}",
                        first->path().string(), crs->name(), file.source));
    }
    return {*crs, first->bounds(), {std::remainder(centre.x, 360), centre.y}};
}

void checkFitsRegion(const Scene& scene, const RasterFile& first) {
    const dvec2 size = scene.boundsGround.size();
    if (std::max(size.x, size.y) <= kMaxSceneMetres) return;
    throw InputError(
        fmt::format("{}: it is over {} km across, too much for a region; cut one from it, or check its CRS. "
                    "A planet needs all longitudes, in degrees, and --surface sphere",
                    first.path().string(), kMaxSceneMetres / 1000));
}

void layOut(Scene& scene, const ScenePlace& placement, GroundSpace::Extent extent) {
    scene.ground = std::make_shared<GroundSpace>(placement.centreLonLat, extent);
    scene.groundFromCrs = std::make_unique<CrsTransform>(scene.crs, scene.ground->crs());
    scene.crsFromGround =
        std::make_unique<CrsTransform>(scene.ground->crs(), scene.crs, placement.bounds.centre().x);
    scene.bounds = scene.boundsLonLat = placement.bounds;
    if (scene.ground->isPlanet()) {
        scene.boundsGround = {cube::faceBox(0).min, cube::faceBox(cube::kFaces - 1).max};
        return;
    }
    scene.boundsGround = (*scene.groundFromCrs)(scene.bounds);
    scene.boundsLonLat = CrsTransform(scene.crs, Crs::lonLat(), placement.centreLonLat.x)(scene.bounds);
}

size_t indexOfSpecies(Scene& scene, std::map<std::string, size_t>& known, const std::string& source,
                      std::string_view key) {
    if (const auto found = known.find(source); found != known.end()) return found->second;
    return underKey(scene.file, key, [&] {
        if (scene.species.size() == kMaxSceneSpecies) {
            throw InputError(fmt::format("a scene holds at most {} species", kMaxSceneSpecies));
        }
        scene.species.push_back(loadSpecies(source, scene.file.folder));
        return known[source] = scene.species.size() - 1;
    });
}

/// They come last, and do not count against the scene's limit.
FloorSpecies loadFloorSpecies(Scene& scene) {
    const bool leafy = std::any_of(scene.species.begin(), scene.species.end(),
                                   [](const Species& kind) { return kind.deciduous; });
    const auto load = [&](const char* name) {
        scene.species.push_back(loadSpecies(name));
        return scene.species.size() - 1;
    };
    return {load("fern"), load(leafy ? "hazel" : "juniper"), load("log"), load("boulder")};
}

void loadAllSpecies(Scene& scene) {
    const Forest& forest = scene.file.forest;
    std::map<std::string, size_t> known;
    for (size_t index = 0; index < forest.species.size(); ++index) {
        known.erase(forest.species[index].source);  // A species may come twice in a zonation.
        indexOfSpecies(scene, known, forest.species[index].source, fmt::format("forest.species[{}]", index));
    }
    if (forest.deadShare > 0 && !forest.species.empty()) {
        scene.snagSpecies = indexOfSpecies(scene, known, "snag", "forest.dead_share");
    }
    for (const PlacedPlant& plant : scene.file.plants) {
        const std::string key = fmt::format("plants[{}].species", scene.placedSpecies.size());
        scene.placedSpecies.push_back(indexOfSpecies(scene, known, plant.source, key));
    }
    if (scene.inventory) addInventorySpecies(scene);
    if (forest.undergrowth > 0 && !forest.species.empty()) scene.floorSpecies = loadFloorSpecies(scene);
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
    for (const GrassLook& look : scene.grassLooks) stamps += fmt::format("{} ", contentHashOf(look));
    for (const GroundRaster* layer : {scene.elevation.get(), scene.cover.get(), scene.classes.get(),
                                      scene.canopy.get(), scene.photo.get()}) {
        if (layer != nullptr) stamps += fmt::format("{} {} ", layer->file().stamp(), layer->survey().mean);
    }
    if (scene.landCover) stamps += fmt::format("{} ", scene.landCover->legend.textHash);
    if (scene.clumps) stamps += fmt::format("{} ", scene.clumps->contentHash());
    if (scene.grassMap) stamps += fmt::format("{} ", scene.grassMap->contentHash());
    if (scene.inventory) stamps += fmt::format("{} ", scene.inventory->contentHash);
    return hashBytes(stamps, scene.file.textHash);
}

void addBiomes(Scene& scene, size_t cacheBytes) {
    if (!scene.elevation)
        throw InputError(
            fmt::format("{}: a planet needs elevation or land cover, for its seas", scene.file.source));
    scene.classes = std::make_shared<const GroundRaster>(makeBiomes(*scene.elevation, scene.file.seed),
                                                         Crs::lonLat(), dvec2(0), *scene.ground, cacheBytes);
    scene.file.landCover = {.legend = "igbp"};
}

void openLand(Scene& scene, size_t cacheBytes) {
    if (scene.photo) scene.imagery = std::make_shared<const Imagery>(scene.photo, cacheBytes / 2);
    if (scene.ground->isPlanet() && !scene.classes) addBiomes(scene, cacheBytes);
    if (scene.classes) scene.landCover = openLandCover(scene, cacheBytes);
    if (scene.ground->isPlanet()) scene.planet = std::make_shared<const Planet>(scene);
    if (scene.file.grassMap) scene.grassMap = openGrassMap(scene);
    if (!scene.elevation || !scene.file.waterLevelMetres) return;
    scene.flatWater = std::make_shared<const ShoreField>(
        *scene.elevation, flatWater(scene.elevation->file(), *scene.file.waterLevelMetres), scene.file.seed,
        cacheBytes / 4);
}

}  // namespace

std::shared_ptr<const Scene> openScene(std::string id, SceneFile file, size_t rasterCacheBytes) {
    auto elevation = openElevation(file);
    auto cover = openRaster(file, std::get_if<RasterCover>(&file.forest.cover), "forest.cover.file",
                            kCoverRange, elevation.get());
    const std::optional<Crs> stated = statedCrs(file);
    auto classes = openRaster(file, file.landCover ? &*file.landCover : nullptr, "landcover.file",
                              kClassRange, elevation.get());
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
    const ScenePlace placement = listed ? *listed : place(file, first, stated);

    auto scene =
        std::make_shared<Scene>(Scene{.id = std::move(id), .file = std::move(file), .crs = placement.crs});
    layOut(*scene, placement, planet ? GroundSpace::Extent::Planet : GroundSpace::Extent::Region);
    if (first != nullptr && !planet) checkFitsRegion(*scene, *first);

    const auto crsOf = [&](const RasterFile& raster) {
        return raster.hasGeoreference() ? raster.crs().value_or(stated.value_or(scene->crs)) : scene->crs;
    };
    const auto shiftOf = [&](const RasterFile& raster) { return raster.crs() ? dvec2(0) : placement.shift; };
    const auto onGround = [&](std::unique_ptr<RasterFile>& raster, std::string_view key) {
        const RasterFile& opened = *raster;
        return underKey(scene->file, key, [&] {
            auto layer = std::make_unique<GroundRaster>(std::move(raster), crsOf(opened), shiftOf(opened),
                                                        *scene->ground, rasterCacheBytes);
            if (&opened != first && !planet) checkOverlaps(*scene, *layer);
            return layer;
        });
    };
    if (elevation) scene->elevation = onGround(elevation, "elevation.file");
    if (cover) scene->cover = onGround(cover, "forest.cover.file");
    if (classes) scene->classes = onGround(classes, "landcover.file");
    if (photo) scene->photo = onGround(photo, "imagery.file");
    if (inventory.canopy) scene->canopy = onGround(inventory.canopy, "canopy_height.file");
    openLand(*scene, rasterCacheBytes);
    if (scene->file.inventory.any())
        scene->inventory = buildInventory(*scene, std::move(inventory), placement.shift);
    if (clumps) scene->clumps = placeClumps(*scene, *std::move(clumps), placement.shift);
    loadAllSpecies(*scene);
    loadGrassLooks(*scene);
    checkPlaces(*scene);
    scene->revision = revisionOf(*scene);
    return scene;
}

}  // namespace verdure
