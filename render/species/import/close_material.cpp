#include "render/species/import/close_material.hpp"

#include "render/species/import/imported_material.hpp"
#include "render/species/recipe.hpp"

namespace verdure {

int closeLevelsFor(int sideTexels) {
    int levels = 0;
    while (levels < kMostCloseLevels && (kMaterialTexels << levels) < sideTexels) ++levels;
    return levels;
}

int closeLevelsOf(const Species& species, int material) {
    const std::optional<ImportedPlant>& imported = species.recipe->imported;
    return imported ? imported->closeSources.at(material).levels : 0;
}

PlantMaterial buildCloseMaterial(const Species& species, int material, int level) {
    const ImportedPlant& plant = species.recipe->imported.value();
    PlantMaterial maps =
        importMaterial(plant.closeSources.at(material).source, kMaterialTexels << level).maps;
    // A pinhole that only a close level shows must not turn bark into foliage.
    maps.foliage = plant.materials[material].foliage;
    return maps;
}

}  // namespace verdure
