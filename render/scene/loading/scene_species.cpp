#include "render/scene/loading/scene_species.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/scene/loading/inventory_builder.hpp"
#include "render/scene/loading/inventory_forest.hpp"
#include "render/scene/under_key.hpp"

namespace verdure {
namespace {

size_t indexOfSpecies(Scene& scene, std::map<std::string, size_t>& known, const std::string& source,
                      std::string_view key) {
    if (const auto found = known.find(source); found != known.end()) return found->second;
    return underKey(scene.file, key, [&] {
        if (scene.species.size() == kMaxSceneSpecies) {
            throw InputError(fmt::format("a scene holds at most {} species", kMaxSceneSpecies));
        }
        scene.species.push_back(loadSpecies(source, scene.file.folder));
        return known[source] = scene.species.size() - 1;
    });
}

/// They come last, and do not count against the scene's limit.
FloorSpecies loadFloorSpecies(Scene& scene) {
    const bool leafy = std::any_of(scene.species.begin(), scene.species.end(),
                                   [](const Species& kind) { return kind.deciduous; });
    const auto load = [&](const char* name) {
        scene.species.push_back(loadSpecies(name));
        return scene.species.size() - 1;
    };
    return {load("fern"), load(leafy ? "hazel" : "juniper"), load("log"), load("boulder")};
}

}  // namespace

void loadAllSpecies(Scene& scene) {
    const Forest& forest = scene.file.forest;
    std::map<std::string, size_t> known;
    for (size_t index = 0; index < forest.species.size(); ++index) {
        known.erase(forest.species[index].source);  // A species may come twice in a zonation.
        indexOfSpecies(scene, known, forest.species[index].source, fmt::format("forest.species[{}]", index));
    }
    if (forest.deadShare > 0 && !forest.species.empty()) {
        scene.snagSpecies = indexOfSpecies(scene, known, "snag", "forest.dead_share");
    }
    for (const PlacedPlant& plant : scene.file.plants) {
        const std::string key = fmt::format("plants[{}].species", scene.placedSpecies.size());
        scene.placedSpecies.push_back(indexOfSpecies(scene, known, plant.source, key));
    }
    if (scene.inventory) addInventorySpecies(scene);
    if (forest.undergrowth > 0 && !forest.species.empty()) scene.floorSpecies = loadFloorSpecies(scene);
}

}  // namespace verdure
