#include "render/inventory/species_names.hpp"

#include "render/core/embedded.hpp"
#include "render/core/json_reader.hpp"
#include "render/core/text.hpp"
#include "render/inventory/columns.hpp"
#include "render/inventory/species_map.hpp"
#include "render/species/species.hpp"

namespace verdure {
namespace {

constexpr int kTableVersion = 1;

std::map<std::string, std::string> meaningsIn(const JsonReader& group) {
    constexpr size_t kMostNames = 1000;
    std::map<std::string, std::string> meanings;
    for (const std::string& species : group.keys()) {
        for (const JsonReader& name : group.at(species).items(1, kMostNames))
            meanings[keyOf(name.text())] = species;
    }
    return meanings;
}

bool namesFile(const std::string& text) {
    return isModelFile(text) || lowerCase(text).ends_with(".json");
}

std::vector<std::string> wordsOf(std::string name) {
    for (size_t at = 0; (at = name.find("\xc2\xa0")) != std::string::npos;) name[at] = name[at + 1] = ' ';
    std::vector<std::string> words;
    for (size_t start = 0; start < name.size();) {
        const size_t end = std::min(name.find_first_of(" \t\n_-,.()/", start), name.size());
        if (end > start) words.push_back(keyOf(name.substr(start, end - start)));
        start = end + 1;
    }
    return words;
}

/// The surest first: a species before its author or variety, a genus, then a common name's last words.
std::vector<std::string> keysToTry(std::string_view name) {
    const std::vector<std::string> words = wordsOf(std::string(name));
    std::vector<std::string> keys{keyOf(name)};
    if (words.size() >= 2)
        keys.insert(keys.end(),
                    {words[0] + words[1], words[words.size() - 2] + words.back(), words[0], words.back()});
    if (keys.back().ends_with('s')) keys.push_back(keys.back().substr(0, keys.back().size() - 1));
    return keys;
}

}  // namespace

SpeciesNames::SpeciesNames(const InventorySettings& settings, const std::filesystem::path& folder) {
    const std::string path = "config/trees/species_names.json";
    const JsonReader table = JsonReader::parse(findEmbedded(path).value(), path);
    table.version(kTableVersion);
    names_ = meaningsIn(table.at("names"));
    codes_ = meaningsIn(table.at("codes"));
    for (const std::string& name : builtInSpeciesNames()) names_[keyOf(name)] = name;

    if (!settings.speciesMap.empty()) {
        for (const auto& [code, meaning] : readSpeciesMap(folder / settings.speciesMap))
            own_[keyOf(code)] =
                namesFile(meaning) ? (settings.speciesMap.parent_path() / meaning).string() : meaning;
    }
    for (const auto& [name, meaning] : settings.speciesNames) own_[keyOf(name)] = meaning;
}

void SpeciesNames::addSpecies(std::string_view name, const std::string& source) {
    if (namesFile(source) && !keyOf(name).empty()) names_[keyOf(name)] = source;
}

std::optional<std::string> SpeciesNames::sourceOf(std::string_view name) const {
    const auto own = own_.find(keyOf(name));
    if (own == own_.end()) return lookUp(name);
    return namesFile(own->second) ? own->second : lookUp(own->second);
}

std::optional<std::string> SpeciesNames::lookUp(std::string_view name) const {
    for (const std::string& key : keysToTry(name)) {
        if (const auto found = names_.find(key); found != names_.end()) return found->second;
    }
    const auto found = codes_.find(keyOf(name));
    return found != codes_.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace verdure
