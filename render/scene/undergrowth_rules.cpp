#include "render/scene/undergrowth_rules.hpp"

#include "render/core/embedded.hpp"
#include "render/core/json_reader.hpp"

namespace verdure {
namespace {

constexpr Limits kShare{0, 1};

float floatOr(const JsonReader& object, const char* key, Limits limits, double fallback) {
    return static_cast<float>(object.numberOr(key, limits, fallback));
}

vec2 rangeOf(const JsonReader& pair) {
    const std::vector<JsonReader> ends = pair.items(2, 2);
    return {ends[0].number({0.01, 20}), ends[1].number({0.01, 20})};
}

ByNiche densitiesOf(const JsonReader& object) {
    const std::vector<std::string> names{"wood",      "glade", "edge", "meadow",
                                         "shrubland", "scree", "crag", "shore"};
    object.allowOnly(names);
    ByNiche densities{};
    for (size_t niche = 0; niche < kNiches; ++niche)
        densities.at(niche) = floatOr(object, names[niche].c_str(), {0, 1e5}, 0);
    return densities;
}

UndergrowthRule ruleOf(const JsonReader& json) {
    json.allowOnly({"about", "species", "among_evergreens", "from_afar", "per_hectare", "height_m", "width",
                    "tilt", "withered_share", "driest", "deepest_water_m", "over_tree_line_m", "group",
                    "group_radius_m", "patch_share", "patch_m"});
    const std::string species = json.textOr("species", "");
    return {.species = species,
            .amongEvergreens = json.textOr("among_evergreens", species),
            .seenFromAfar = json.find("from_afar") && json.at("from_afar").boolean(),
            .perHectare = densitiesOf(json.at("per_hectare")),
            .heightsMetres = rangeOf(json.at("height_m")),
            .widths = rangeOf(json.at("width")),
            .tilt = floatOr(json, "tilt", kShare, 0),
            .witheredShare = floatOr(json, "withered_share", kShare, 0),
            .driest = floatOr(json, "driest", {0, 2}, 2),
            .deepestWaterMetres = floatOr(json, "deepest_water_m", {-4, 2}, -0.2),
            .highestOverTreeLineMetres = floatOr(json, "over_tree_line_m", {-1e4, 1e4}, 1e4),
            .groupSize = static_cast<int>(json.numberOr("group", {1, 50}, 1)),
            .groupRadiusMetres = floatOr(json, "group_radius_m", {0, 16}, 1),
            .patchShare = floatOr(json, "patch_share", {0.01, 1}, 1),
            .patchMetres = floatOr(json, "patch_m", {1, 1e4}, 30)};
}

std::vector<UndergrowthRule> readRules() {
    constexpr const char* kPath = "config/plants/undergrowth.json";
    const JsonReader file = JsonReader::parse(findEmbedded(kPath).value(), kPath);
    std::vector<UndergrowthRule> rules;
    for (const JsonReader& json : file.at("rules").items(1, 64)) rules.push_back(ruleOf(json));
    return rules;
}

}  // namespace

const std::vector<UndergrowthRule>& undergrowthRules() {
    static const std::vector<UndergrowthRule> kRead = readRules();
    return kRead;
}

}  // namespace verdure
