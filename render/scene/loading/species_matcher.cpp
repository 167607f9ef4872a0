#include "render/scene/loading/species_matcher.hpp"

#include <fmt/ranges.h>

#include "render/core/hash.hpp"
#include "render/core/text.hpp"
#include "render/inventory/columns/row_names.hpp"
#include "render/inventory/keys.hpp"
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

std::vector<std::string> SpeciesMatcher::codesAmong(std::span<const std::string> texts) const {
    constexpr size_t kLongestCode = 9;
    std::set<std::string> codes;
    for (const std::string& text : texts) {
        const std::vector<std::string_view> names = namesIn(text);
        const auto isKnown = [&](std::string_view name) {
            return names_.sourceOf(name, nullptr).has_value();
        };
        if (!text.empty() && names.front().size() <= kLongestCode && std::ranges::none_of(names, isKnown))
            codes.emplace(names.front());
    }
    return {codes.begin(), codes.end()};
}

void SpeciesMatcher::chooseCodes(TableLayer& layer, std::span<const std::string> names,
                                 std::optional<dvec2> lonLat, InventoryReport& report) {
    known_.clear();
    codes_ = codeSystemNamed(layer.speciesCodes);
    if (codes_ != nullptr) return;
    const std::vector<std::string> codes = codesAmong(names);
    const std::vector<const CodeSystem*> systems = likeliestSystems(codes, lonLat);
    if (systems.empty()) return;
    codes_ = systems.front();
    layer.speciesCodes = codes_->name;
    report.assumed.push_back(
        fmt::format("the species codes of {} are those of '{}'; --species-codes changes that",
                    layer.file.filename().string(), codes_->name));
    for (const CodeSystem* rival : systems) {
        for (const std::string& code : codes) {
            const std::optional<std::string> own = names_.sourceOf(code, codes_);
            const std::optional<std::string> other = names_.sourceOf(code, rival);
            if (!own || !other || own == other) continue;
            return report.addDoubt(
                fmt::format("{}: its codes suit two systems; give --species-codes {} to draw '{}' as {}, or "
                            "--species-codes {} to draw it as {}",
                            layer.file.string(), codes_->name, code, *own, rival->name, *other),
                "the first is used");
        }
    }
}

uint8_t SpeciesMatcher::match(std::string_view text) {
    if (const auto found = known_.find(text); found != known_.end()) return found->second;
    const std::vector<std::string_view> names = namesIn(text);
    for (const std::string_view name : names) {
        const std::optional<std::string> source = names_.sourceOf(name, codes_);
        if (!source) continue;
        const uint8_t species = load(*source);
        namesBySpecies_[species].insert(excerpt(name));
        return known_[std::string(text)] = species;
    }
    // The shares are left aside, since a species that is not known is no likelier to be the commonest one.
    const auto& choices = sceneMix().shares;
    const uint8_t species = choices[hashBytes(keyOf(names.front())) % choices.size()].first;
    unmatched_.insert(fmt::format("{} (as {})", excerpt(names.front()), species_[species].species.name));
    return known_[std::string(text)] = species;
}

std::vector<NamedShare> SpeciesMatcher::partsOf(const std::string& text) const {
    if (text.empty()) return {};
    std::vector<NamedShare> parts = parseMix(text);
    if (parts.empty() || names_.isInOwnMap(text)) return {{text, 1}};
    return parts;
}

SpeciesMixture SpeciesMatcher::matchMix(std::span<const NamedShare> parts) {
    if (parts.empty()) return sceneMix();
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
    report.warnings.push_back(fmt::format(
        "no species is known for {}; --species-codes, --species-map, or 'species_names' in the scene, "
        "says what they are",
        listOf(unmatched_, kMostUnmatched)));
}

}  // namespace verdure
