// Reads one file of config/regions/.
#include <nlohmann/json.hpp>
#include "render/regions/region.hpp"
#include "render/species/species.hpp"

namespace verdure {
namespace {

constexpr Limits kShare{0, 1};
constexpr Limits kCelsius{gpu::kColdestCelsius, gpu::kColdestCelsius + gpu::kCelsiusRange};

float floatAt(const JsonReader& object, const std::string& key, Limits limits) {
    return static_cast<float>(object.at(key).number(limits));
}

std::vector<dvec2> readOutline(const JsonReader& array) {
    std::vector<dvec2> outline;
    for (const JsonReader& point : array.items(3, 100)) outline.push_back(point.lonLat());
    return outline;
}

TreeShares readTrees(const JsonReader& object) {
    TreeShares trees;
    for (const std::string& name : object.keys()) trees[name] = floatAt(object, name, {1e-3, 100});
    if (trees.empty()) object.fail("it names no tree");
    return trees;
}

Belt readBelt(const JsonReader& object) {
    object.allowOnly({"to_m", "cover", "height_m", "species"});
    return {static_cast<float>(object.numberOr("to_m", {0, 9000}, 9000)), floatAt(object, "cover", kShare),
            floatAt(object, "height_m", {1, 100}), readTrees(object.at("species"))};
}

void readClimate(const JsonReader& object, Region& region) {
    object.allowOnly({"koppen", "latitude", "january_c", "july_c", "wet_season", "dryness"});
    region.koppen = object.at("koppen").text();
    region.latitudeDegrees = floatAt(object, "latitude", {-90, 90});
    region.setting.climate = {floatAt(object, "january_c", kCelsius), floatAt(object, "july_c", kCelsius),
                              floatAt(object, "wet_season", {-1, 1}), floatAt(object, "dryness", kShare)};
}

void readOpenGround(const JsonReader& object, Region& region) {
    object.allowOnly({"grass", "grass_cover", "flowers", "shrubs"});
    region.grass = object.at("grass").text();
    region.setting.grassCover = floatAt(object, "grass_cover", kShare);
    region.setting.flowers = floatAt(object, "flowers", kShare);
    region.setting.shrubs = floatAt(object, "shrubs", kShare);
}

void readUnderstorey(const JsonReader& object, Region& region) {
    object.allowOnly({"bush", "shade_bush", "dwarf", "fern", "herb", "reed"});
    for (const std::string& role : object.keys()) {
        if (object.at(role).json().is_null()) continue;
        const std::vector<JsonReader> pair = object.at(role).items(2, 2);
        region.understorey[role] = {pair[0].text(), static_cast<float>(pair[1].number({0, 5}))};
    }
    if (!object.find("shade_bush") && region.understorey.contains("bush"))
        region.understorey["shade_bush"] = region.understorey.at("bush");
}

/// A bush shades itself, so from afar it is darker than its leaves.
vec3 shrubColourOf(const Region& region) {
    constexpr float kSelfShade = 0.55F;
    static std::map<std::string, vec3> known;  // The table is read once, by one thread.
    const auto bush = region.understorey.find("bush");
    const std::string name = bush == region.understorey.end() ? "hazel" : bush->second.species;
    const auto [entry, isNew] = known.try_emplace(name);
    if (isNew) entry->second = kSelfShade * loadSpecies(name).leafColours.summer;
    return entry->second;
}

vec2 readMineral(const JsonReader& object) {
    object.allowOnly({"brightness", "redness", "bedding"});
    return {floatAt(object, "brightness", {0.3, gpu::kBrightestMineral}),
            floatAt(object, "redness", {-1, 1})};
}

Fields readFields(const JsonReader& object) {
    object.allowOnly({"size_m", "hedges", "on_grid"});
    return {floatAt(object, "size_m", {20, 2000}), floatAt(object, "hedges", kShare),
            object.at("on_grid").boolean()};
}

}  // namespace

Region readRegion(std::string name, const JsonReader& file) {
    file.allowOnly({"about", "outlines", "climate", "belts", "by_water", "gardens", "tidal", "silt",
                    "open_ground", "understorey", "fields", "rock", "soil"});
    Region region{.name = std::move(name),
                  .byWater = readTrees(file.at("by_water")),
                  .gardens = readTrees(file.at("gardens")),
                  .fields = readFields(file.at("fields"))};
    for (const JsonReader& outline : file.at("outlines").items(1, 100))
        region.outlines.push_back(readOutline(outline));
    for (const JsonReader& belt : file.at("belts").items(1, 8)) region.belts.push_back(readBelt(belt));
    readClimate(file.at("climate"), region);
    readOpenGround(file.at("open_ground"), region);
    readUnderstorey(file.at("understorey"), region);
    region.setting.tidal = file.find("tidal") && file.at("tidal").boolean() ? 1 : 0;
    region.setting.silt = static_cast<float>(file.numberOr("silt", kShare, 0));
    region.setting.shrubColour = shrubColourOf(region);
    region.setting.minerals = {readMineral(file.at("soil")), readMineral(file.at("rock"))};
    region.setting.bedding = static_cast<float>(file.at("rock").numberOr("bedding", kShare, 0));
    return region;
}

}  // namespace verdure
