#include "render/scene/undergrowth_rules.hpp"

#include <algorithm>

#include "render/core/json_reader.hpp"
#include "render/regions/atlas.hpp"
#include "render/species/species.hpp"

namespace verdure {
namespace {

constexpr Limits kShare{0, 1};

float floatOr(const JsonReader& object, const char* key, Limits limits, double fallback) {
    return static_cast<float>(object.numberOr(key, limits, fallback));
}

vec2 rangeOf(const JsonReader& array) {
    return array.pair({0.01, 20});
}

ByNiche densitiesOf(const JsonReader& object) {
    const std::vector<std::string> names{"wood", "glade", "edge",  "meadow", "shrubland", "scree",
                                         "crag", "shore", "marsh", "hedge",  "slash",     "brush"};
    object.allowOnly(names);
    ByNiche densities{};
    for (size_t niche = 0; niche < kNiches; ++niche)
        densities.at(niche) = floatOr(object, names[niche].c_str(), {0, 1e5}, 0);
    return densities;
}

UndergrowthRule ruleOf(const JsonReader& json) {
    json.allowOnly({"about", "species", "among_evergreens", "role", "from_afar", "per_hectare", "height_m",
                    "width", "tilt", "withered_share", "driest", "deepest_water_m", "over_tree_line_m",
                    "steepest_deg", "group", "group_radius_m", "patch_share", "patch_m"});
    const std::string species = json.textOr("species", "");
    return {.species = species,
            .amongEvergreens = json.textOr("among_evergreens", species),
            .role = json.textOr("role", ""),
            .seenFromAfar = json.find("from_afar") && json.at("from_afar").boolean(),
            .perHectare = densitiesOf(json.at("per_hectare")),
            .heightsMetres = rangeOf(json.at("height_m")),
            .widths = rangeOf(json.at("width")),
            .tilt = floatOr(json, "tilt", kShare, 0),
            .witheredShare = floatOr(json, "withered_share", kShare, 0),
            .driest = floatOr(json, "driest", {0, 2}, 2),
            .deepestWaterMetres = floatOr(json, "deepest_water_m", {-4, 2}, -0.2),
            .highestOverTreeLineMetres = floatOr(json, "over_tree_line_m", {-1e4, 1e4}, 1e4),
            .steepestDegrees = floatOr(json, "steepest_deg", {0, 90}, 90),
            .groupSize = static_cast<int>(json.numberOr("group", {1, 50}, 1)),
            .groupRadiusMetres = floatOr(json, "group_radius_m", {0, 16}, 1),
            .patchShare = floatOr(json, "patch_share", {0.01, 1}, 1),
            .patchMetres = floatOr(json, "patch_m", {1, 1e4}, 30)};
}

std::vector<UndergrowthRule> readRules() {
    const JsonReader file = embeddedJson("config/plants/undergrowth.json");
    std::vector<UndergrowthRule> rules;
    for (const JsonReader& json : file.at("rules").items(1, 64)) rules.push_back(ruleOf(json));
    return rules;
}

/// Smaller plants stand closer together in shrubland, so that they still cover it. They also keep to their
/// own region's dryness, whatever it is.
UndergrowthRule withSpecies(UndergrowthRule rule, const std::string& species,
                            const std::map<std::string, float>& heightsMetres) {
    constexpr float kMostCrowding = 2;
    const float scale = std::min(heightsMetres.at(species) / heightsMetres.at(rule.species), 1.3F);
    rule.heightsMetres =
        glm::min(rule.heightsMetres * vec2(std::sqrt(scale), scale * std::pow(scale, -0.25F)),
                 vec2(0.6F, 1.4F) * heightsMetres.at(species));
    rule.perHectare[static_cast<size_t>(Niche::Shrubland)] *= std::clamp(1 / scale, 1.0F, kMostCrowding);
    rule.species = rule.amongEvergreens = species;
    rule.driest = 2;
    return rule;
}

std::vector<UndergrowthRule> rulesIn(const Region& region, std::map<std::string, float>& heightsMetres) {
    std::vector<UndergrowthRule> rules = undergrowthRules();
    for (UndergrowthRule& rule : rules) {
        if (rule.role.empty()) continue;
        const auto found = region.understorey.find(rule.role);
        const Understorey own =
            found != region.understorey.end() ? found->second : Understorey{rule.species, 0};
        for (float& number : rule.perHectare) number *= own.abundance;
        if (own.species == rule.species) continue;
        for (const std::string& name : {own.species, rule.species}) {
            if (!heightsMetres.contains(name)) heightsMetres[name] = loadSpecies(name).standHeightMetres;
        }
        rule = withSpecies(rule, own.species, heightsMetres);
    }
    return rules;
}

}  // namespace

const UndergrowthRule& ruleIn(const Region& region, size_t number) {
    static const auto kByRegion = [] {
        std::map<std::string, float> heightsMetres;
        std::vector<std::vector<UndergrowthRule>> byRegion;
        for (const Region& each : allRegions()) byRegion.push_back(rulesIn(each, heightsMetres));
        return byRegion;
    }();
    return kByRegion[&region - allRegions().data()][number];
}

const std::vector<UndergrowthRule>& undergrowthRules() {
    static const std::vector<UndergrowthRule> kRead = readRules();
    return kRead;
}

}  // namespace verdure
