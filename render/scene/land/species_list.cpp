#include "render/scene/land/species_list.hpp"

#include <algorithm>

#include "render/scene/under_key.hpp"
#include "render/species/recipe.hpp"

namespace verdure {

SpeciesList::SpeciesList(SceneFile& file) : file_(file) {
    for (const SpeciesShare& entry : file.forest.species) loaded_.push_back(load(entry.source));
}

size_t SpeciesList::add(const std::string& source, double share) {
    std::vector<SpeciesShare>& list = file_.forest.species;
    const auto index =
        static_cast<size_t>(std::ranges::find(list, source, &SpeciesShare::source) - list.begin());
    if (index < list.size()) return index;
    loaded_.push_back(load(source));
    list.push_back({source, share});
    return index;
}

TreeKind SpeciesList::kindAt(size_t index) const {
    const PlantRecipe& recipe = *loaded_[index].recipe;
    if (recipe.imported || !recipe.leaves) return TreeKind::Any;
    return hasNeedles(recipe) ? TreeKind::Conifer : TreeKind::Broadleaf;
}

Species SpeciesList::load(const std::string& source) const {
    return underKey(file_, "forest.species", [&] { return loadSpecies(source, file_.folder); });
}

}  // namespace verdure
