#include "render/drafting/species_summary.hpp"

#include <fmt/core.h>

#include "render/species/import/model_size.hpp"
#include "render/species/recipe.hpp"
#include "render/species/variant_choice.hpp"

namespace verdure {
namespace {

std::string sizeText(const PlantSize& size) {
    return fmt::format(
        "{:.3g} m tall and {:.3g} m wide{}", size.heightMetres, size.crownDiameterMetres,
        size.dbhCentimetres > 0 ? fmt::format(", with a trunk of {:.0f} cm", size.dbhCentimetres) : "");
}

std::string modelText(const ImportedPlant& plant) {
    size_t indices = 0;
    for (const PlantPart& part : plant.model.parts) indices += part.levels.front().indices.size();
    return fmt::format("triangles: {}; materials: {}, of which foliage: {}", indices / 3,
                       plant.materials.size(),
                       std::ranges::count(plant.materials, true, &PlantMaterial::foliage));
}

}  // namespace

std::string speciesSummary(const Species& species) {
    constexpr std::array kKinds{"tree", "shrub", "snag", "object"};
    const PlantRecipe& recipe = *species.recipe;
    std::string text;
    const auto line = [&](std::string_view label, const std::string& value) {
        if (!value.empty()) text += fmt::format("  {:<10} {}\n", label, value);
    };
    line("name", species.name);
    line("latin", species.latinName);
    line("kind", kKinds.at(static_cast<size_t>(species.kind)));
    line("size", sizeText(recipe.forest.size));
    if (matureVariants(species) > species.forestVariants) line("open", sizeText(recipe.open.size));
    if (recipe.leaves) line("leaves", species.deciduous ? "deciduous" : "evergreen");
    if (recipe.imported) line("model", modelText(*recipe.imported));
    line("scaled", rescalingOf(species));
    return text;
}

}  // namespace verdure
