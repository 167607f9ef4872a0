#include "render/scene/loading/inventory_forest.hpp"

#include <numeric>

#include "render/scene/land/land_cover.hpp"
#include "render/terrain/species_chooser.hpp"
#include "shaders/shared.h"

namespace verdure {
namespace {

double meanMatureMetres(const SceneFile& file) {
    dvec2 sums(0);
    for (const SpeciesShare& entry : file.forest.species)
        sums += entry.share * dvec2(loadSpecies(entry.source, file.folder).standHeightMetres, 1);
    return sums.x / sums.y;
}

float tallestStandMetres(const Scene& scene, const Inventory& inventory) {
    if (!scene.canopy || inventory.canopyGivesTrees) return 0;
    const RasterSummary& survey = scene.canopy->summary();
    return std::min(survey.high, survey.mean + 4 * survey.deviation);
}

void adoptSpeciesAndHeight(SceneFile& file, const Inventory& inventory) {
    const std::vector<CrownSums> crowns = crownsBySpecies(inventory);
    std::vector<SpeciesShare> mix;
    CrownSums all;
    dvec2 matureSums(0);
    for (size_t index = 0; index < crowns.size(); ++index) {
        constexpr double kTraceShare = 1e-3;
        all.terms += crowns[index].terms;
        const bool present = crowns[index].squareMetres() > 0;
        if (!present && std::ranges::count(inventory.speciesOfSurveys, index) == 0) continue;
        mix.push_back({inventory.species[index].source, present ? crowns[index].terms.y : kTraceShare});
        matureSums += mix.back().share * dvec2(inventory.species[index].species.standHeightMetres, 1);
    }
    if (mix.empty()) return;
    // Evergreens at one end of the blend, so that the far canopy tells them from the others.
    std::stable_partition(mix.begin(), mix.end(), [&](const SpeciesShare& entry) {
        return std::ranges::find(inventory.species, entry.source, &InventorySpecies::source)
            ->species.deciduous;
    });
    file.forest.species = std::move(mix);
    if (all.squareMetres() > 0) file.forest.heightScale = all.heightMetres() / (matureSums.x / matureSums.y);
}

float blendOf(const Scene& scene, const std::string& source) {
    const std::vector<SpeciesShare>& mix = scene.file.forest.species;
    const auto found = std::ranges::find(mix, source, &SpeciesShare::source);
    return blendLedBy(scene, found - mix.begin())
        .value_or(scene.landCover ? scene.landCover->trees.unclassed.centre : 0.5F);
}

}  // namespace

std::vector<CrownSums> crownsBySpecies(const Inventory& inventory) {
    std::vector<CrownSums> crowns(inventory.species.size());
    for (const ListedTree& tree : inventory.trees.all())
        crowns[tree.species].terms += CrownSums::of(tree, 0).terms;
    for (size_t index = 0; index < inventory.stands.size(); ++index) {
        const MappedStand& stand = inventory.stands[index];
        const Box2& box = inventory.standAreas.areas()[index].bounds();
        const double covered = stand.cover.value_or(kClosedCover) * box.size().x * box.size().y;
        const double height = std::max(stand.heightMetres, 1.0F);
        for (size_t species = 0; species < crowns.size(); ++species) {
            const float share = stand.mix.mean([&](uint8_t member) { return member == species ? 1 : 0; });
            crowns[species].terms += share * covered * dvec4(1, height, square(height), 0);
        }
    }
    return crowns;
}

void makeRoomForStands(Scene& scene, const Inventory& inventory) {
    const float tallest = tallestStandMetres(scene, inventory);
    if (inventory.alone || tallest <= 0 || scene.flora) return;
    double& scale = scene.file.forest.heightScale;
    scale = std::max(scale, tallest / gpu::kMaxVigour / meanMatureMetres(scene.file));
}

void fitForest(Scene& scene, Inventory& inventory) {
    if (inventory.alone) adoptSpeciesAndHeight(scene.file, inventory);
    inventory.blends.clear();
    for (const InventorySpecies& entry : inventory.species)
        inventory.blends.push_back(blendOf(scene, entry.source));
    inventory.trees.sumCrowns(inventory.blends);
    for (MappedStand& stand : inventory.stands)
        stand.blend = stand.mix.mean([&](uint8_t species) { return inventory.blends[species]; });
}

void addInventorySpecies(Scene& scene) {
    for (const auto& [source, species] : scene.inventory->species) {
        const auto same = std::ranges::find(scene.species, species.contentHash, &Species::contentHash);
        const bool known = same != scene.species.end() && same->name == species.name;
        scene.inventorySpecies.push_back(known ? same - scene.species.begin() : scene.species.size());
        if (!known) scene.species.push_back(species);
    }
}

}  // namespace verdure
