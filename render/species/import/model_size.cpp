#include "render/species/import/model_size.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/core/error.hpp"
#include "render/species/recipe.hpp"

namespace verdure {
namespace {

struct ModelUnit {
    std::string_view name;
    std::string_view symbol;
    float perMetre;
    float tallestMetres;  ///< A model that would be taller is in a smaller unit.
};

/// A few redwoods pass 100 m, but far more models of that height are shrubs in centimetres. In the same way,
/// 9,000 units are more often a tree of 9 m than one of 90 m.
constexpr std::array<ModelUnit, 3> kUnits{
    {{"metres", "m", 1, 100}, {"centimetres", "cm", 100, 50}, {"millimetres", "mm", 1000, 150}}};

const ModelUnit& likelyUnitOf(float heightUnits) {
    for (const ModelUnit& unit : kUnits) {
        if (heightUnits <= unit.perMetre * unit.tallestMetres) return unit;
    }
    throw InputError(
        fmt::format("the model is {:.0f} units tall, which no plant is even in millimetres; name it as the "
                    "'model' of a species "
                    "file, and give its height there as 'forest.height_m'",
                    heightUnits));
}

/// Null if the symbol is none of the units'.
const ModelUnit* unitWith(std::string_view symbol) {
    const auto* const found = std::ranges::find(kUnits, symbol, &ModelUnit::symbol);
    return found != kUnits.end() ? found : nullptr;
}

}  // namespace

ModelName::ModelName(const std::filesystem::path& name) : file(name) {
    const size_t colon = name.native().rfind(':');
    if (colon == std::string::npos || unitWith(name.native().substr(colon + 1)) == nullptr) return;
    file = name.native().substr(0, colon);
    unit = name.native().substr(colon + 1);
}

float heightMetresOf(float heightUnits, const ModelName& name) {
    const ModelUnit* stated = unitWith(name.unit);
    const float metres = heightUnits / (stated != nullptr ? *stated : likelyUnitOf(heightUnits)).perMetre;
    if (metres <= kUnits.back().tallestMetres) return metres;
    throw InputError(fmt::format("in {}, the model is {:.0f} m tall, which no plant is", name.unit, metres));
}

std::string smallUnitOf(const Species& species) {
    const std::optional<ImportedPlant>& imported = species.recipe->imported;
    if (!imported || !imported->heightUnits) return "";
    const float perMetre = std::round(*imported->heightUnits / imported->model.size.heightMetres);
    const auto* const unit = std::ranges::find(kUnits, perMetre, &ModelUnit::perMetre);
    return perMetre > 1 && unit != kUnits.end() ? std::string(unit->symbol) : "";
}

std::string rescalingOf(const Species& species) {
    const ModelUnit* unit = unitWith(smallUnitOf(species));
    const std::optional<ImportedPlant>& imported = species.recipe->imported;
    if (unit == nullptr || !imported) return "";
    return fmt::format(
        "{} is {:.0f} units tall, taken as {}, so it is scaled to {:.3g} m; :m, :cm or :mm after the file's "
        "name changes that",
        species.name, imported->heightUnits.value_or(0), unit->name, species.standHeightMetres);
}

}  // namespace verdure
