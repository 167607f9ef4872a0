#include "render/scene/loading/scene_species.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "render/core/error.hpp"
#include "render/scene/land/region_map.hpp"
#include "render/scene/loading/inventory_builder.hpp"
#include "render/scene/loading/inventory_forest.hpp"
#include "render/scene/under_key.hpp"
#include "render/scene/undergrowth_rules.hpp"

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
void loadFloorSpecies(Scene& scene) {
    scene.firstFloorSpecies = scene.species.size();
    const bool evergreen = std::ranges::none_of(scene.species, &Species::deciduous);
    std::set<std::string> loaded;
    for (const Region* region : scene.regions->regions()) {
        for (size_t number = 0; number < undergrowthRules().size(); ++number) {
            const UndergrowthRule& rule = ruleIn(*region, number);
            const std::string& name = evergreen ? rule.amongEvergreens : rule.species;
            if (!name.empty() && rule.perHectare != ByNiche{} && loaded.insert(name).second)
                scene.species.push_back(loadSpecies(name));
        }
    }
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
    if (forest.undergrowth > 0 && !forest.species.empty()) loadFloorSpecies(scene);
}

}  // namespace verdure
