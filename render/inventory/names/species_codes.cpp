#include "render/inventory/names/species_codes.hpp"

#include <algorithm>

#include "render/inventory/keys.hpp"

namespace verdure {
namespace {

/// Botanists join the first letters of a genus and an epithet, as in PIAB or picabi. The first name wins.
void addAbbreviations(const std::vector<std::string>& latinNames, Meanings& codes) {
    constexpr auto kLetters =
        std::to_array<std::pair<size_t, size_t>>({{2, 2}, {3, 3}, {3, 2}, {4, 2}, {4, 3}, {4, 4}});
    for (const std::string& name : latinNames) {
        const std::vector<std::string> words = wordKeysOf(name);
        for (const auto& [genus, epithet] : kLetters)
            codes.emplace(words.front().substr(0, genus) + words.back().substr(0, epithet), name);
    }
}

CodeSystem readSystem(const JsonReader& entry, const JsonReader& latinNames) {
    entry.allowOnly(
        {"name", "codes", "starts", "shortest", "longest", "regions", "abbreviates", "only_when_named"});
    CodeSystem system{entry.at("name").text(),
                      meaningsAt(entry, "codes"),
                      meaningsAt(entry, "starts"),
                      {entry.numberOr("shortest", {0, 20}, 0), entry.numberOr("longest", {0, 20}, 0)},
                      {},
                      entry.find("only_when_named").has_value()};
    for (const std::string& flora : textsAt(entry, "abbreviates"))
        addAbbreviations(textsAt(latinNames, flora), system.codes);
    for (const JsonReader& region : itemsAt(entry, "regions")) {
        const std::vector<JsonReader> edges = region.items(4, 4);
        const auto edge = [&](size_t index) { return edges[index].number({-180, 180}); };
        system.regions.push_back({{edge(0), edge(1)}, {edge(2), edge(3)}});
    }
    return system;
}

std::vector<CodeSystem> readSystems() {
    const JsonReader root = treeConfig("species_codes");
    std::vector<CodeSystem> systems;
    for (const JsonReader& entry : itemsAt(root, "systems"))
        systems.push_back(readSystem(entry, root.at("floras")));
    return systems;
}

bool isUsedAt(const CodeSystem& system, dvec2 lonLat) {
    return system.regions.empty() ||
           std::ranges::any_of(system.regions, [&](const Box2& region) { return region.contains(lonLat); });
}

}  // namespace

std::optional<std::string> CodeSystem::meaningOf(std::string_view code) const {
    const std::string key = valueKeyOf(code);
    if (const auto found = codes.find(key); found != codes.end()) return found->second;
    const std::string stem = key.substr(0, key.find_last_not_of("0123456789") + 1);
    const auto length = static_cast<double>(stem.size());
    if (stem.empty() || length < letters.low || length > letters.high) return std::nullopt;
    // A last letter may tell a variety, as in PSMEM.
    for (const std::string& species : {stem, stem.substr(0, static_cast<size_t>(letters.low))}) {
        if (const auto found = codes.find(species); found != codes.end()) return found->second;
    }
    for (size_t size = stem.size(); size > 0; --size) {
        if (const auto found = starts.find(stem.substr(0, size)); found != starts.end()) return found->second;
    }
    return std::nullopt;
}

const std::vector<CodeSystem>& codeSystems() {
    static const std::vector<CodeSystem> kSystems = readSystems();
    return kSystems;
}

std::vector<std::string> codeSystemNames() {
    std::vector<std::string> names(codeSystems().size());
    std::ranges::transform(codeSystems(), names.begin(), &CodeSystem::name);
    return names;
}

const CodeSystem* codeSystemNamed(std::string_view name) {
    const auto found = std::ranges::find(codeSystems(), name, &CodeSystem::name);
    return found != codeSystems().end() ? &*found : nullptr;
}

std::vector<const CodeSystem*> likeliestSystems(std::span<const std::string> codes,
                                                std::optional<dvec2> lonLat) {
    constexpr size_t kLocalWeight = 2;
    std::vector<const CodeSystem*> best;
    size_t bestScore = 1;
    for (const CodeSystem& system : codeSystems()) {
        const size_t explained = std::ranges::count_if(
            codes, [&](const std::string& code) { return system.meaningOf(code).has_value(); });
        const size_t score = explained * (lonLat && isUsedAt(system, *lonLat) ? kLocalWeight : 1);
        if (system.onlyWhenNamed || 3 * explained < codes.size() || score < bestScore) continue;
        if (score > bestScore) best.clear();
        bestScore = score;
        best.push_back(&system);
    }
    return best;
}

}  // namespace verdure
