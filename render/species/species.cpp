#include "render/species/species.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "render/core/embedded.hpp"
#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/text.hpp"
#include "render/species/import/model_size.hpp"
#include "render/species/recipe.hpp"
#include "render/species/species_file.hpp"

namespace verdure {
namespace {

constexpr size_t kMaxSpeciesFileBytes = 1 << 20;

/// Power laws through the mature size: young trees have wide crowns for their height, and thin trunks.
/// A cactus or a yucca is the exception, because it has most of its girth while it is still short.
PlantSize sizeAt(const PlantSize& mature, float heightMetres, bool keepsProportions, Habit habit) {
    const float share = heightMetres / mature.heightMetres;
    const float fourthRoot = keepsProportions ? 1 : std::sqrt(std::sqrt(share));
    const float dbh = branchesLate(habit) && !keepsProportions ? mature.dbhCentimetres * std::sqrt(share)
                                                               : mature.dbhCentimetres * share * fourthRoot;
    return {heightMetres, mature.crownDiameterMetres * share / std::max(fourthRoot, 1e-6F), dbh};
}

}  // namespace

PlantSize typicalSize(const Species& species, float heightMetres, float openness) {
    const PlantRecipe& recipe = *species.recipe;
    const bool keepsProportions = recipe.imported || species.kind == PlantKind::Object ||
                                  recipe.habit == Habit::Fern || recipe.habit == Habit::Pads;
    const PlantSize forest = sizeAt(recipe.forest.size, heightMetres, keepsProportions, recipe.habit);
    if (openness <= 0) return forest;
    const PlantSize open = sizeAt(recipe.open.size, heightMetres, keepsProportions, recipe.habit);
    return {heightMetres, glm::mix(forest.crownDiameterMetres, open.crownDiameterMetres, saturate(openness)),
            glm::mix(forest.dbhCentimetres, open.dbhCentimetres, saturate(openness))};
}

std::vector<std::string> builtInSpeciesNames() {
    return embeddedStems("config/species");
}

bool isModelFile(const std::filesystem::path& path) {
    const std::string extension = lowerCase(ModelName(path).file.extension().string());
    return extension == ".gltf" || extension == ".glb" || extension == ".obj";
}

Species loadSpecies(const std::string& source, const std::filesystem::path& folder) {
    const std::vector<std::string> names = builtInSpeciesNames();
    if (std::ranges::binary_search(names, lowerCase(source))) return readBuiltInSpecies(lowerCase(source));

    const std::filesystem::path path = folder / source;
    if (isModelFile(path)) return readModelSpecies(path);
    if (lowerCase(path.extension().string()) == ".json") {
        return readSpeciesFile(readFile(path, kMaxSpeciesFileBytes), path);
    }
    if (path.has_extension()) {
        throw InputError(fmt::format("{}: a species is a .json, .gltf, .glb or .obj file", path.string()));
    }
    throw InputError(fmt::format("unknown species '{:.80}'; {}", source, suggestion(source, names)));
}

}  // namespace verdure
