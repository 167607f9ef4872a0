#include "render/plants/listed_plants.hpp"

#include "render/inventory/allometry.hpp"
#include "render/plants/pattern.hpp"
#include "render/plants/placement.hpp"
#include "render/scene/inventory.hpp"
#include "render/species/variant_choice.hpp"

namespace verdure {
namespace {

/// Their points come after those of the forest's pattern and of the mapped stands'.
constexpr uint32_t kFirstListedPoint = 2 * kPatternPoints;

/// A log's height is its thickness, and its crown its length.
PlantSize sizeAsLog(const PlantSize& tree) {
    constexpr float kThinnestMetres = 0.02F;
    return {std::max(tree.dbhCentimetres / 100, kThinnestMetres), tree.heightMetres, 0};
}

uint8_t drawnSpecies(const Inventory& inventory, const ListedTree& tree) {
    constexpr float kSlenderestLog = 26;
    if (tree.status != TreeStatus::Fallen)
        return tree.status == TreeStatus::Dead ? inventory.snag : tree.species;
    const PlantSize log = sizeAsLog(tree.size);
    return log.crownDiameterMetres > kSlenderestLog * log.heightMetres ? inventory.trunk : inventory.log;
}

uint16_t variantOf(const Species& species, const ListedTree& tree) {
    if (tree.variant < listedVariants(species)) return tree.variant;
    const uint32_t bits = hashOf(tree.traits, 0x7a21);
    if (tree.status == TreeStatus::Live && tree.crownRatio > 0)
        return variantForCrown(species, tree.size.heightMetres, tree.crownRatio, bits);
    return variantFor(species, tree.size.heightMetres, hasFullCrown(species, tree.size), bits);
}

Plant plantOf(const Scene& scene, const ListedTree& tree) {
    const size_t index = scene.inventorySpecies[drawnSpecies(*scene.inventory, tree)];
    const Species& species = scene.species[index];
    const bool fallen = tree.status == TreeStatus::Fallen;
    return {.ground = middleOf(tree),
            .species = static_cast<uint16_t>(index),
            .variant = variantOf(species, tree),
            .size = fallen ? sizeAsLog(tree.size) : tree.size,
            .yawRadians = tree.yawRadians,
            .lean = tree.lean,
            .traits = tree.traits,
            .listed = static_cast<uint32_t>(&tree - scene.inventory->trees.all().data()),
            .fallen = fallen};
}

}  // namespace

std::vector<Plant> listedPlantsIn(const Scene& scene, const Quad& quad) {
    std::vector<Plant> plants;
    if (!scene.inventory) return plants;
    for (const ListedTree& tree : scene.inventory->trees.treesIn(quad.origin(), quad.sizeMetres())) {
        const auto point = static_cast<uint32_t>(kFirstListedPoint + plants.size());
        plants.emplace_back(plantOf(scene, tree)).id = {PlantLayer::Forest, {quad.x, quad.y}, point};
    }
    return plants;
}

}  // namespace verdure
