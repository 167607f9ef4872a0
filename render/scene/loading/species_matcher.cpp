#include "render/scene/loading/species_matcher.hpp"

#include <fmt/ranges.h>

#include "render/core/hash.hpp"
#include "render/core/text.hpp"
#include "render/inventory/columns.hpp"
#include "render/inventory/stand_table.hpp"
#include "render/scene/under_key.hpp"

namespace verdure {
namespace {

std::string listOf(const std::set<std::string>& names, size_t most) {
    std::vector<std::string> shown;
    for (const std::string& name : names) {
        if (shown.size() < most) shown.push_back(name);
    }
    return fmt::format("{}{}", fmt::join(shown, ", "),
                       names.size() > most ? fmt::format(" and {} more", names.size() - most) : "");
}

SpeciesNames namesOf(const SceneFile& file) {
    SpeciesNames names =
        underKey(file, "species_map", [&] { return SpeciesNames(file.inventory, file.folder); });
    for (const SpeciesShare& entry : file.forest.species) {
        if (!std::filesystem::path(entry.source).has_extension()) continue;
        const Species own =
            underKey(file, "forest.species", [&] { return loadSpecies(entry.source, file.folder); });
        names.addSpecies(own.name, entry.source);
        names.addSpecies(own.latinName, entry.source);
    }
    return names;
}

}  // namespace

uint8_t SpeciesMixture::pick(float chance) const {
    double left = 0;
    for (const auto& [species, share] : shares) left += chance * share;
    for (const auto& [species, share] : shares) {
        left -= share;
        if (left < 0) return species;
    }
    return shares.back().first;
}

SpeciesMatcher::SpeciesMatcher(const SceneFile& file, std::vector<InventorySpecies>& species)
    : file_(file), species_(species), names_(namesOf(file)) {}

uint8_t SpeciesMatcher::load(const std::string& source) {
    const auto index = std::ranges::find(species_, source, &InventorySpecies::source) - species_.begin();
    if (index < std::ssize(species_)) return static_cast<uint8_t>(index);
    if (species_.size() == kMaxSceneSpecies)
        throw InputError(fmt::format("a scene holds at most {} species", kMaxSceneSpecies));
    species_.push_back({source, loadSpecies(source, file_.folder)});
    return static_cast<uint8_t>(index);
}

const SpeciesMixture& SpeciesMatcher::sceneMix() {
    if (!sceneMix_.shares.empty()) return sceneMix_;
    for (const SpeciesShare& entry : file_.forest.species)
        sceneMix_.shares.emplace_back(load(entry.source), entry.share);
    return sceneMix_;
}

uint8_t SpeciesMatcher::match(std::string_view name) {
    if (const auto found = known_.find(name); found != known_.end()) return found->second;
    const std::optional<std::string> source = names_.sourceOf(name);
    const uint8_t species =
        source ? load(*source) : sceneMix().pick(unitFloat(static_cast<uint32_t>(hashBytes(keyOf(name)))));
    if (source) {
        namesBySpecies_[species].insert(excerpt(name));
    } else {
        unmatched_.insert(fmt::format("{} (as {})", excerpt(name), species_[species].species.name));
    }
    return known_[std::string(name)] = species;
}

std::optional<SpeciesMixture> SpeciesMatcher::matchMix(const std::string& text) {
    if (text.empty()) return sceneMix();
    const std::vector<NamedShare> parts = parseMix(text);
    const bool oneCode =
        text.find_first_of(" ,;/|+&:=%") == std::string::npos && (parts.empty() || names_.sourceOf(text));
    if (oneCode) return SpeciesMixture{{{match(text), 1}}};
    if (parts.empty()) return std::nullopt;
    SpeciesMixture mix;
    for (const NamedShare& part : parts) mix.shares.emplace_back(match(part.name), part.share);
    return mix;
}

void SpeciesMatcher::tell(InventoryReport& report) const {
    constexpr size_t kMostMatches = 24;
    constexpr size_t kMostUnmatched = 200;
    std::set<std::string> lines;
    for (const auto& [species, names] : namesBySpecies_)
        lines.insert(fmt::format("{}: {}", species_[species].species.name, listOf(names, kMostMatches)));
    const char* label = "names";
    for (const std::string& line : lines)
        report.found.push_back(fmt::format("{}\t{}", std::exchange(label, ""), line));
    if (unmatched_.empty()) return;
    report.warnings.push_back(
        fmt::format("no species is known for {}; --species-map, or 'species_names' in the scene, "
                    "says what they are",
                    listOf(unmatched_, kMostUnmatched)));
}

}  // namespace verdure
