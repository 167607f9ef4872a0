#include "render/inventory/names/species_names.hpp"

#include <algorithm>

#include "render/core/text.hpp"
#include "render/inventory/keys.hpp"
#include "render/inventory/names/species_map.hpp"
#include "render/species/species.hpp"

namespace verdure {
namespace {

bool namesFile(const std::string& text) {
    return isModelFile(text) || lowerCase(text).ends_with(".json");
}

/// The keys of names such as "P. strobus", apart from those that could be of two genera.
Meanings shortenedNames(const Meanings& whole) {
    const JsonReader floras = treeConfig("species_codes").at("floras");
    Meanings names;
    for (const std::string& flora : floras.keys()) {
        for (const std::string& name : textsAt(floras, flora)) {
            const std::vector<std::string> words = wordKeysOf(name);
            auto known = whole.find(words.front() + words.back());
            if (known == whole.end()) known = whole.find(words.front());
            if (known == whole.end()) continue;
            std::string& source =
                names.emplace(words.front().front() + words.back(), known->second).first->second;
            if (source != known->second) source.clear();
        }
    }
    std::erase_if(names, [](const auto& entry) { return entry.second.empty(); });
    return names;
}

}  // namespace

SpeciesNames::SpeciesNames(const InventorySettings& settings, const std::filesystem::path& folder) {
    const JsonReader table = treeConfig("species_names");
    genera_ = meaningsAt(table, "genera");
    names_ = meaningsAt(table, "names");
    names_.insert(genera_.begin(), genera_.end());
    names_.merge(shortenedNames(names_));
    for (const std::string& name : builtInSpeciesNames()) names_[keyOf(name)] = name;

    if (!settings.speciesMap.empty()) {
        for (const auto& [code, meaning] : readSpeciesMap(folder / settings.speciesMap))
            own_[valueKeyOf(code)] =
                namesFile(meaning) ? (settings.speciesMap.parent_path() / meaning).string() : meaning;
    }
    for (const auto& [name, meaning] : settings.speciesNames) own_[valueKeyOf(name)] = meaning;
}

void SpeciesNames::addSpecies(std::string_view name, const std::string& source) {
    if (namesFile(source) && !keyOf(name).empty()) names_[keyOf(name)] = source;
}

std::optional<std::string> SpeciesNames::sourceOf(std::string_view name, const CodeSystem* system) const {
    if (const auto own = own_.find(valueKeyOf(name)); own != own_.end()) {
        if (namesFile(own->second)) return own->second;
        name = own->second;
        // A map may lead to a code, which is then the only clue to its system.
        const std::vector<const CodeSystem*> systems =
            likeliestSystems(std::array{own->second}, std::nullopt);
        if (system == nullptr && !systems.empty()) system = systems.front();
    }
    if (std::optional<std::string> source = lookUp(name)) return source;
    const std::optional<std::string> meaning = system != nullptr ? system->meaningOf(name) : std::nullopt;
    return meaning ? lookUp(*meaning) : std::nullopt;
}

bool SpeciesNames::isInOwnMap(std::string_view name) const {
    return own_.contains(valueKeyOf(name));
}

std::optional<std::string> SpeciesNames::byKey(const std::string& key) const {
    constexpr size_t kShortestPlural = 4;
    auto found = names_.find(key);
    if (found == names_.end() && key.size() >= kShortestPlural && key.ends_with('s'))
        found = names_.find(key.substr(0, key.size() - 1));
    return found != names_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<std::string> SpeciesNames::lookUp(std::string_view name) const {
    if (std::optional<std::string> source = byKey(keyOf(name))) return source;
    const std::vector<std::string> words = wordKeysOf(name);
    if (words.size() > 1 && genera_.contains(words[0])) {  // An author or a variety may follow a Latin name.
        const std::optional<std::string> source = byKey(words[0] + words[1]);
        return source ? source : byKey(words[0]);
    }
    // A catalogue writes "Oak, willow", and a cultivar or a remark follows in quotes or brackets.
    const size_t end = std::min({name.find_first_of(",(:\""), name.find(" '"), name.size()});
    const std::string_view head = name.substr(0, end);
    const std::string_view rest = name.substr(end);
    if (std::optional<std::string> source = byKey(keyOf(rest) + keyOf(head))) return source;
    return byHeadNoun(std::string(rest) + " " + std::string(head));
}

/// The last known word is the noun in "willow oak", and also in "chêne rouge".
std::optional<std::string> SpeciesNames::byHeadNoun(std::string_view phrase) const {
    const std::vector<std::string> words = wordKeysOf(phrase);
    for (size_t index = words.size(); index-- > 0;) {
        std::optional<std::string> source = index > 0 ? byKey(words[index - 1] + words[index]) : std::nullopt;
        if (!source) source = byKey(words[index]);
        if (!source) source = byEnding(words[index]);
        if (source) return source;
    }
    return std::nullopt;
}

/// German and the Nordic languages join the noun to the end of a word, as in "Winterlinde".
std::optional<std::string> SpeciesNames::byEnding(const std::string& word) const {
    constexpr size_t kShortestStart = 3;
    constexpr size_t kShortestNoun = 4;
    for (size_t start = kShortestStart; start + kShortestNoun <= word.size(); ++start) {
        const std::string noun = word.substr(start);
        const auto found = names_.find(noun);
        if (found != names_.end() && !genera_.contains(noun)) return found->second;
    }
    return std::nullopt;
}

}  // namespace verdure
