#include "render/scene/loading/inventory_surveys.hpp"

#include <set>

#include "render/core/cache.hpp"
#include "render/core/hash.hpp"
#include "render/inventory/allometry.hpp"
#include "render/scene/loading/inventory_forest.hpp"
#include "render/scene/loading/inventory_trees.hpp"
#include "render/scene/surveys.hpp"
#include "render/terrain/layers/layers.hpp"

namespace verdure {
namespace {

Survey surveyOf(const Scene& scene) {
    return {scene.inventory, scene.file.forest.species, scene.file.forest.heightScale, scene.surroundings};
}

/// Makes surveys from the scene as it opened, so that they do not depend on the copy that asks for them.
class SurveyMaker {
public:
    SurveyMaker(const Scene& scene, GroundedList list)
        : scene_(scene),
          treeless_(*scene.inventory),
          list_(std::move(list)),
          opening_(std::make_shared<const Survey>(surveyOf(scene))) {
        treeless_.trees = TreeIndex();
    }

    std::shared_ptr<const Survey> open(int year) const {
        static Cache<uint64_t, Survey> cache("surveys");
        if (year == list_.openingYear) return opening_;
        return cache.get(hashValues(scene_.revision, year), [&] { return make(year); });
    }

    size_t bytes() const {
        return approximateBytesOf(treeless_) + std::span(list_.rows).size_bytes() +
               std::span(list_.spread.cohorts).size_bytes() + std::span(list_.spread.places).size_bytes();
    }

private:
    Survey make(int year) const {
        Scene scene = scene_;
        Inventory inventory = treeless_;
        inventory.contentHash = hashValues(inventory.contentHash, year);
        setSizedTrees(inventory, treesOf(list_, year, inventory.texts));
        fitForest(scene, inventory);
        scene.inventory = std::make_shared<const Inventory>(std::move(inventory));
        // A survey that finds hardly any trees says nothing of the woods round the plot, so they stay.
        if (LayerPointer woods = scene.surroundings ? surroundingsLayer(scene) : nullptr)
            scene.surroundings = std::move(woods);
        return surveyOf(scene);
    }

    Scene scene_;
    Inventory treeless_;
    GroundedList list_;
    std::shared_ptr<const Survey> opening_;
};

}  // namespace

void noteAllSurveys(const GroundedList& list, Inventory& inventory) {
    std::set<uint8_t> living;
    for (const ListedTree& row : list.rows) {
        if (row.status == TreeStatus::Live) living.insert(row.species);
        if (!isMeasured(row.size)) continue;
        const PlantSize size = completedSize(inventory.species[row.species].species, row.size, 0);
        inventory.largestMetres =
            std::max({inventory.largestMetres, size.heightMetres, size.crownDiameterMetres});
    }
    inventory.speciesOfSurveys.assign(living.begin(), living.end());
}

void addSurveys(Scene& scene, GroundedList list) {
    if (!list.openingYear) return;
    const bool single = list.years.size() == 1;
    scene.year = scene.dataYear = single ? scene.file.year.value_or(*list.openingYear) : *list.openingYear;
    if (single) return;
    std::vector<int> years = list.years;
    const auto maker = std::make_shared<const SurveyMaker>(scene, std::move(list));
    scene.surveys = std::make_shared<const Surveys>(
        Surveys{std::move(years), maker->bytes(), [maker](int year) { return maker->open(year); }});
}

}  // namespace verdure
