#include "render/scene/loading/scene_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/hash.hpp"
#include "render/core/text.hpp"
#include "render/inventory/settings_reader.hpp"
#include "render/request/parse.hpp"
#include "render/scene/land/cover_scale.hpp"
#include "render/scene/land/dem_file.hpp"
#include "render/scene/land/imagery.hpp"

namespace verdure {
namespace {

constexpr size_t kMaxPlacedPlants = 100'000;
constexpr Limits kShare{0, 1};

/// Which of several alternative keys an object has.
std::string onlyOneOf(const JsonReader& object, const std::vector<std::string>& alternatives) {
    std::vector<std::string> present = alternatives;
    std::erase_if(present, [&](const std::string& key) { return !object.find(key); });
    if (present.size() != 1)
        object.fail(fmt::format("give exactly one of: {}", fmt::join(alternatives, ", ")));
    return present.front();
}

std::optional<double> optionalNumber(const JsonReader& object, const std::string& key, Limits limits) {
    const std::optional<JsonReader> found = object.find(key);
    return found ? std::optional(found->number(limits)) : std::nullopt;
}

std::string readName(const JsonReader& value) {
    std::string text = value.text();
    if (text.empty()) value.fail("it is empty");
    return text;
}

NoiseElevation readNoiseElevation(const JsonReader& noise) {
    noise.allowOnly({"low_m", "high_m", "wavelength_m", "ridges"});
    NoiseElevation shape;
    shape.lowMetres = noise.numberOr("low_m", kAltitudeMetres, shape.lowMetres);
    shape.highMetres = noise.numberOr("high_m", kAltitudeMetres, shape.highMetres);
    shape.wavelengthMetres = noise.numberOr("wavelength_m", {20, 1e6}, shape.wavelengthMetres);
    shape.ridges = noise.numberOr("ridges", kShare, shape.ridges);
    if (shape.highMetres < shape.lowMetres) {
        noise.fail(fmt::format("high_m, {}, is below low_m, {}", shape.highMetres, shape.lowMetres));
    }
    return shape;
}

Continents readContinents(const JsonReader& object) {
    object.allowOnly({"sea_share"});
    return {object.numberOr("sea_share", {0.01, 0.99}, Continents{}.seaShare)};
}

decltype(SceneFile::elevation) readElevation(const JsonReader& elevation) {
    const std::vector<std::string> forms{"file", "noise", "level_m", "continents"};
    if (!elevation.find("file")) elevation.allowOnly(forms);
    const std::string form = onlyOneOf(elevation, forms);
    if (form == "file") return readRasterElevation(elevation);
    if (form == "noise") return readNoiseElevation(elevation.at(form));
    if (form == "continents") return readContinents(elevation.at(form));
    return LevelElevation{elevation.at(form).number(kAltitudeMetres)};
}

NoiseCover readNoiseCover(const JsonReader& noise) {
    noise.allowOnly({"fraction", "wooded_share", "patch_m"});
    NoiseCover cover;
    cover.fraction = noise.numberOr("fraction", kShare, cover.fraction);
    cover.woodedShare = noise.numberOr("wooded_share", kShare, cover.woodedShare);
    cover.patchMetres = noise.numberOr("patch_m", {10, 1e6}, cover.patchMetres);
    return cover;
}

decltype(Forest::cover) readCover(const JsonReader& cover) {
    cover.allowOnly({"file", "unit", "max", "noise", "fraction"});
    const std::string form = onlyOneOf(cover, {"file", "noise", "fraction"});
    const std::optional<JsonReader> unit = cover.find("unit");
    if (const std::optional<JsonReader> full = cover.find("max")) {
        if (form != "file" || unit) full->fail("only a cover file that has no unit has a max");
        return RasterCover{readName(cover.at(form)), 1 / full->number(kFullCoverValues)};
    }
    if (form == "file") {
        const bool percent = !unit || unit->choice({"percent", "fraction"}) == 0;
        return RasterCover{readName(cover.at(form)), percent ? 0.0 : 1.0};
    }
    if (unit) unit->fail("only a cover file has a unit");
    if (form == "noise") return readNoiseCover(cover.at(form));
    return EvenCover{cover.at(form).number(kShare)};
}

SpeciesShare readSpeciesShare(const JsonReader& item) {
    if (item.json().is_string()) return {readName(item)};
    item.allowOnly({"name", "share"});
    return {readName(item.at("name")), item.numberOr("share", {1e-6, 1e6}, 1)};
}

Forest readForest(const JsonReader& object) {
    object.allowOnly(
        {"cover", "species", "height_scale", "dead_share", "undergrowth", "zonation", "tree_line_m"});
    Forest forest{.regional = !object.find("species")};
    const std::optional<JsonReader> cover = object.find("cover");
    forest.cover = cover ? readCover(*cover) : NoiseCover{.regional = forest.regional};
    if (const auto species = object.find("species")) forest.species = readSpeciesShares(*species);
    forest.heightScale = object.numberOr("height_scale", kHeightScales, forest.heightScale);
    forest.deadShare = object.numberOr("dead_share", kShare, forest.deadShare);
    forest.undergrowth = object.numberOr("undergrowth", {0, 3}, forest.undergrowth);
    forest.zonation = object.numberOr("zonation", kShare, forest.zonation);
    forest.treeLineMetres = optionalNumber(object, "tree_line_m", kAltitudeMetres);
    return forest;
}

GroundLook readGround(const JsonReader& object) {
    object.allowOnly({"dryness", "snow_line_m"});
    return {optionalNumber(object, "dryness", kShare),
            optionalNumber(object, "snow_line_m", kAltitudeMetres)};
}

PlacedPlant readPlant(const JsonReader& object) {
    object.allowOnly({"species", "at", "height_m", "openness", "variant"});
    PlacedPlant plant{.source = readName(object.at("species")),
                      .at = object.at("at").pair({-1e9, 1e9}),
                      .heightMetres = optionalNumber(object, "height_m", {0.05, 150})};
    plant.openness = object.numberOr("openness", kShare, plant.openness);
    if (const auto variant = object.find("variant"))
        plant.variant = static_cast<int>(variant->integer({0, 255}));
    return plant;
}

Request readRequest(const JsonReader& object) {
    if (const auto view = object.find("view")) view->fail("only a request can name a view");
    try {
        Request request = parseRequest(argumentsFromJson(object.json()));
        refuseGroup(request, ParameterGroup::Animation, "only a request for an animation can give it");
        refusePortraitParameters(request);
        if (request.layers || isLabel(request.layer.value_or(Layer::Color)))
            Argument{request.layers ? "layers" : "layer"}.fail("only a request can ask for labels");
        if (request.landform) Argument{"landform"}.fail("only a request can give one");
        return request;
    } catch (const InputError& error) {
        object.fail(error.what());
    }
}

Request readDefaults(const JsonReader& object) {
    Request defaults = readRequest(object);
    try {
        refuseGroup(defaults, ParameterGroup::Camera, "a camera belongs under 'views'");
    } catch (const InputError& error) {
        object.fail(error.what());
    }
    return defaults;
}

void readViews(const JsonReader& root, SceneFile& scene) {
    std::vector<std::string> names;
    if (const auto views = root.find("views")) {
        names = views->keys();
        for (const std::string& name : names) scene.views[name] = readRequest(views->at(name));
    }
    if (const auto chosen = root.find("default_view")) {
        scene.defaultView = chosen->text();
        if (!scene.views.contains(scene.defaultView)) {
            chosen->fail(fmt::format("no view is named '{}'; {}", scene.defaultView,
                                     suggestion(scene.defaultView, names)));
        }
    }
}

TableLayer readLines(const JsonReader& object, const std::vector<std::string>& roles) {
    object.allowOnly({"file", "columns", "encoding", "table"});
    TableLayer layer{.file = readName(object.at("file")),
                     .encoding = object.textOr("encoding", ""),
                     .table = object.textOr("table", "")};
    if (const auto columns = object.find("columns")) {
        columns->allowOnly(roles);
        for (const std::string& role : columns->keys()) layer.columns[role] = columns->at(role).text();
    }
    return layer;
}

void readLand(const JsonReader& root, SceneFile& scene) {
    if (const auto roads = root.find("roads")) scene.roads = readLines(*roads, {"width", "surface"});
    if (const auto rivers = root.find("rivers")) scene.rivers = readLines(*rivers, {"width"});
    if (const auto classes = root.find("landcover")) {
        classes->allowOnly({"file", "legend"});
        scene.landCover = {readName(classes->at("file")), readName(classes->at("legend"))};
    }
    if (const auto map = root.find("grass_map")) {
        map->allowOnly({"file", "size_m"});
        scene.grassMap = {readName(map->at("file")), optionalNumber(*map, "size_m", {1, kMaxSceneMetres})};
    }
    if (const auto imagery = root.find("imagery")) scene.imagery = readImageryLayer(*imagery);
    if (const auto clumps = root.find("clumps")) {
        clumps->allowOnly({"file"});
        scene.clumpFile = readName(clumps->at("file"));
    }
    if (const auto water = root.find("water")) {
        water->allowOnly({"level_m", "open_sea"});
        const std::optional<JsonReader> openSea = water->find("open_sea");
        if (openSea) scene.openSea = openSea->boolean();
        if (!openSea || water->find("level_m"))
            scene.waterLevelMetres = water->at("level_m").number(kAltitudeMetres);
    }
}

void readPlace(const JsonReader& root, SceneFile& scene) {
    scene.crs = root.textOr("crs", "");
    if (const auto location = root.find("location")) scene.locationLonLat = location->lonLat();
    if (const auto origin = root.find("origin")) scene.origin = origin->pair({-1e12, 1e12});
    if (const auto surface = root.find("surface")) scene.curved = surface->choice({"flat", "sphere"}) == 1;
    scene.region = root.textOr("region", "");
    scene.sizeMetres = root.numberOr("size_m", {1, kMaxSceneMetres}, scene.sizeMetres);
}

}  // namespace

std::vector<SpeciesShare> readSpeciesShares(const JsonReader& array) {
    std::vector<SpeciesShare> shares;
    for (const JsonReader& item : array.items(1, kMaxSceneSpecies)) shares.push_back(readSpeciesShare(item));
    return shares;
}

std::vector<std::string> sceneFileKeys() {
    return {"version",      "seed",          "crs",     "location",  "size_m",        "attribution",
            "landcover",    "grass_map",     "water",   "elevation", "forest",        "ground",
            "fog",          "grass",         "plants",  "scenery",   "defaults",      "views",
            "default_view", "clumps",        "imagery", "trees",     "stands",        "canopy_height",
            "species_map",  "species_names", "surface", "origin",    "init_checksum", "region",
            "year",         "roads",         "rivers",  "upload"};
}

SceneFile parseSceneFile(std::string_view text, std::string source, std::filesystem::path folder) {
    const JsonReader root = JsonReader::parse(text, source);
    root.version(kSceneFileVersion);
    root.allowOnly(sceneFileKeys());
    SceneFile scene{.source = std::move(source), .folder = std::move(folder), .textHash = hashBytes(text)};
    readPlace(root, scene);
    readLand(root, scene);
    scene.inventory = readInventorySettings(root);
    scene.upload = root.textOr("upload", "");
    scene.attribution = root.textOr("attribution", "");
    if (const auto seed = root.find("seed"))
        scene.seed = static_cast<uint32_t>(seed->integer({0, UINT32_MAX}));
    if (const auto year = root.find("year"))
        scene.year = static_cast<int>(year->integer({kFirstYear, kLastYear}));
    if (const auto elevation = root.find("elevation")) scene.elevation = readElevation(*elevation);
    if (const auto forest = root.find("forest")) scene.forest = readForest(*forest);
    if (const auto ground = root.find("ground")) scene.ground = readGround(*ground);
    if (const auto grass = root.find("grass")) scene.grass = readGrassLayers(*grass);
    scene.regionalGrass = !root.find("grass");
    if (const auto fog = root.find("fog")) scene.fog = readFog(*fog);
    if (const auto plants = root.find("plants")) {
        for (const JsonReader& item : plants->items(0, kMaxPlacedPlants))
            scene.plants.push_back(readPlant(item));
    }
    if (const auto scenery = root.find("scenery")) scene.scenery = scenery->boolean();
    if (const auto defaults = root.find("defaults")) scene.defaults = readDefaults(*defaults);
    readViews(root, scene);
    return scene;
}

SceneFile readSceneFile(const std::filesystem::path& path) {
    SceneFile file = parseSceneFile(readFile(path, kMaxSceneFileBytes), path.string(), path.parent_path());
    file.path = path;
    return file;
}

}  // namespace verdure
