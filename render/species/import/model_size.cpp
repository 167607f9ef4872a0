#include "render/species/import/model_size.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/species/recipe.hpp"

namespace verdure {
namespace {

struct ModelUnit {
    std::string_view name;
    float perMetre;
    float tallestMetres;  ///< A model that would be taller is in a smaller unit.
};

/// A few redwoods pass 100 m, but far more models of that height are shrubs in centimetres. In the same way,
/// 9,000 units are more often a tree of 9 m than one of 90 m.
constexpr std::array<ModelUnit, 3> kUnits{
    {{"metres", 1, 100}, {"centimetres", 100, 50}, {"millimetres", 1000, 150}}};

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

}  // namespace

float likelyHeightMetres(float heightUnits) {
    return heightUnits / likelyUnitOf(heightUnits).perMetre;
}

std::string rescalingOf(const Species& species) {
    const std::optional<ImportedPlant>& imported = species.recipe->imported;
    if (!imported || !imported->heightUnits) return "";
    const ModelUnit& unit = likelyUnitOf(*imported->heightUnits);
    if (unit.perMetre == 1) return "";
    return fmt::format(
        "{} is {:.0f} units tall, so they are taken as {}, and it is scaled to {:.3g} m; 'forest.height_m' "
        "in a "
        "species file gives it another height",
        species.name, *imported->heightUnits, unit.name, species.standHeightMetres);
}

}  // namespace verdure
