#include "render/scene/edits/edit_species.hpp"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/inventory/columns/row_names.hpp"
#include "render/inventory/keys.hpp"
#include "render/inventory/stand_table.hpp"
#include "render/scene/inventory.hpp"

namespace verdure {
namespace {

constexpr size_t kMostInMix = 32;

bool isRecordedAs(const std::string& name, std::string_view recorded) {
    return !recorded.empty() && std::ranges::count(namesIn(recorded), valueKeyOf(name), valueKeyOf) > 0;
}

/// A subalpine fir is a kind of fir, but a Douglas-fir is of another genus.
bool isKindOf(const Species& species, const Species& plain) {
    const auto genusOf = [](std::string_view latin) { return latin.substr(0, latin.find(' ')); };
    return species.name.ends_with(plain.name) && genusOf(species.latinName) == genusOf(plain.latinName);
}

}  // namespace

std::vector<EditSpecies> EditSpeciesReader::read(const JsonReader& value) const {
    std::vector<EditSpecies> mix;
    if (value.json().is_array()) {
        for (const JsonReader& item : value.items(1, kMostInMix)) mix.push_back({item.text()});
    } else if (value.json().is_object()) {
        for (const std::string& name : value.keys())
            mix.push_back({name, static_cast<float>(value.at(name).number({1e-6, 1e6}))});
    } else if (const std::string text = value.text(); inScene(text) || plainNumber(text)) {
        mix.push_back({text});  // A model's name may hold digits, and a code may be a number.
    } else {
        for (const auto& [name, share] : parseMix(text)) mix.push_back({name, static_cast<float>(share)});
    }
    if (mix.empty() || mix.size() > kMostInMix)
        value.fail(
            fmt::format(R"(give 1 to {} species, such as "oak" or "spruce 60, birch 40")", kMostInMix));
    float total = 0;
    for (const EditSpecies& part : mix) total += part.share;
    for (EditSpecies& part : mix) part.share /= total;
    return mix;
}

void EditSpeciesReader::find(Edit& edit) {
    for (EditSpecies& part : edit.species) {
        part.index = inScene(part.name);
        // The list's own word tells apart species that are drawn alike.
        if (part.index || (edit.removes() && isInList(part.name))) continue;
        const std::optional<std::string> builtIn = builtInFor(part.name);
        if (!builtIn) refuse(part.name);
        part.index = inScene(*builtIn);
        if (part.index) continue;
        part.index = scene_.species.size();
        scene_.species.push_back(loadSpecies(*builtIn));
    }
}

std::optional<size_t> EditSpeciesReader::inScene(const std::string& name) const {
    const auto found = std::ranges::find(scene_.species, lowerCase(name),
                                         [](const Species& species) { return lowerCase(species.name); });
    if (found == scene_.species.end()) return std::nullopt;
    return found - scene_.species.begin();
}

std::optional<std::string> EditSpeciesReader::builtInFor(const std::string& name) {
    const std::vector<std::string> builtIn = builtInSpeciesNames();
    if (isAmong(lowerCase(name), builtIn)) return lowerCase(name);
    if (!names_) names_.emplace(scene_.file.inventory, scene_.file.folder);
    const Inventory* inventory = scene_.inventory.get();
    const CodeSystem* codes = inventory == nullptr
                                  ? nullptr
                                  : codeSystemNamed(inventory->treeReading.speciesCodes.empty()
                                                        ? inventory->standReading.speciesCodes
                                                        : inventory->treeReading.speciesCodes);
    const std::optional<std::string> source = names_->sourceOf(name, codes);
    return source && isAmong(*source, builtIn) ? source : std::nullopt;
}

bool EditSpeciesReader::isInList(const std::string& name) const {
    if (!scene_.inventory) return false;
    std::set<uint32_t> tried;
    return std::ranges::any_of(scene_.inventory->trees.all(), [&](const ListedTree& tree) {
        return tried.insert(tree.sourceSpecies).second &&
               isRecordedAs(name, scene_.inventory->texts[tree.sourceSpecies]);
    });
}

void EditSpeciesReader::refuse(const std::string& name) const {
    std::vector<std::string> known = builtInSpeciesNames();
    for (const Species& species : scene_.species) {
        if (!isAmong(lowerCase(species.name), known)) known.push_back(lowerCase(species.name));
    }
    throw InputError(fmt::format("unknown species '{}'; {}", excerpt(name), suggestion(name, known)));
}

void EditSpeciesReader::checkTakesAny(const Edit& felling, size_t grown) const {
    if (std::ranges::any_of(felling.species, [](const EditSpecies& named) { return !named.index; })) return;
    std::set<std::string> trees;
    for (size_t index = 0; index < grown; ++index) {
        if (takesSpecies(scene_, felling, index, {})) return;
        if (scene_.species[index].kind == PlantKind::Tree) trees.insert(scene_.species[index].name);
    }
    if (felling.species.empty()) return;
    throw InputError(
        fmt::format("its species says which trees to fell, but the scene has no '{}'; it has: {}",
                    excerpt(felling.species.front().name), fmt::join(trees, ", ")));
}

bool takesSpecies(const Scene& scene, const Edit& felling, size_t species, std::string_view recorded) {
    return felling.species.empty() || std::ranges::any_of(felling.species, [&](const EditSpecies& named) {
               if (!named.index) return isRecordedAs(named.name, recorded);
               const bool isPlain = named.name.find(' ') == std::string::npos;
               return named.index == species ||
                      (isPlain && isKindOf(scene.species[species], scene.species[*named.index]));
           });
}

}  // namespace verdure
