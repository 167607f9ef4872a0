// Scenes with edits or in other years, and the trees that they hold.
#pragma once

#include <map>

#include "render/plants/pattern.hpp"
#include "render/plants/placement.hpp"
#include "render/plants/plant_query.hpp"
#include "render/scene/edits/edit_reader.hpp"
#include "render/scene/edits/years.hpp"
#include "tests/support/scenes.hpp"

namespace verdure::test {

/// `edits` are JSON objects between commas.
inline std::shared_ptr<const Scene> edited(const std::shared_ptr<const Scene>& scene,
                                           const std::string& edits) {
    return withEdits(scene, Argument{"edits", "[" + edits + "]"}, 10);
}

/// Those in a square round the scene's centre.
inline std::vector<Plant> treesWithin(const Scene& scene, double halfSideMetres = 128) {
    std::vector<Plant> trees;
    forEachPlant(scene, 1, {dvec2(-halfSideMetres), dvec2(halfSideMetres)}, [&](const Plant& plant) {
        trees.push_back(plant);
        return true;
    });
    return trees;
}

using TreesById = std::map<std::tuple<PlantLayer, int, int, uint32_t>, Plant>;

inline TreesById byId(const std::vector<Plant>& trees) {
    TreesById found;
    for (const Plant& tree : trees)
        found[{tree.id.layer, tree.id.quad.x, tree.id.quad.y, tree.id.point}] = tree;
    return found;
}

/// The undergrowth of the quad north-east of the scene's centre.
inline std::vector<SitedPlant> floorOf(const Scene& scene) {
    return Placement(scene, 1).plantsIn(PlantLayer::Undergrowth, Quad::containing({1, 1}, kPlantLevel));
}

inline size_t floorPlants(const Scene& scene, const std::string& species) {
    return std::ranges::count_if(floorOf(scene), [&](const SitedPlant& sited) {
        return scene.species[sited.plant.species].name == species;
    });
}

}  // namespace verdure::test
