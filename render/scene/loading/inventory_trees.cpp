#include "render/scene/loading/inventory_trees.hpp"

#include <utility>

#include "render/inventory/allometry.hpp"
#include "render/inventory/unmeasured.hpp"

namespace verdure {
namespace {

/// Smaller sizes would round to nothing in an export.
constexpr float kSmallestMetres = 0.02F;

/// From the crowns within some 24 m: 0 inside a closed stand, 1 in a field.
float opennessAround(const TreeIndex& trees, dvec2 corner, double sideMetres) {
    double crowns = 0;
    for (int around = 0; around < 9; ++around)
        crowns += trees.crownsIn(corner + sideMetres * dvec2(ivec2(around % 3, around / 3) - 1), sideMetres)
                      .squareMetres();
    return 1 - glm::smoothstep(0.05F, 0.5F, coverOfCrowns(crowns / square(3 * sideMetres)));
}

PlantSize sizeOf(const Inventory& inventory, const ListedTree& tree, PlantSize known, float openness) {
    PlantSize size = completedSize(inventory.species[tree.species].species, known, openness);
    size.heightMetres = std::max(size.heightMetres, kSmallestMetres);
    size.crownDiameterMetres = std::max(size.crownDiameterMetres, kSmallestMetres);
    if (tree.status == TreeStatus::Fallen) size.crownDiameterMetres = 0;
    if (tree.status == TreeStatus::Dead && known.crownDiameterMetres == 0)
        size.crownDiameterMetres =
            typicalSize(inventory.species[inventory.snag].species, size.heightMetres, 0).crownDiameterMetres;
    return size;
}

void sizeUnmeasured(Inventory& inventory, std::vector<ListedTree>& trees) {
    std::vector<ListedTree*> unmeasured;
    for (ListedTree& tree : trees) {
        if (!isMeasured(tree.size)) unmeasured.push_back(&tree);
    }
    if (unmeasured.empty()) return;
    sizeLikeNeighbours(trees);
    for (ListedTree* tree : unmeasured) tree->size = sizeOf(inventory, *tree, tree->size, 0);
    if (unmeasured.size() < trees.size()) {
        return inventory.report.found.push_back(
            fmt::format("no size\t{} of the trees, drawn like their measured neighbours", unmeasured.size()));
    }
    inventory.report.warnings.push_back(
        fmt::format("{}: it gives no tree a size, so all are drawn mature; give --column height=NAME",
                    inventory.treeReading.file.string()));
}

/// Which of a tree's sizes were measured, as far as that decides whether its crown may widen.
enum class Measured : uint8_t { Crown, Trunk, Neither };

/// A slender trunk shows that the tree grew in a stand, whatever room a list of a few sample trees leaves it.
void widenCrown(const Inventory& inventory, ListedTree& tree, Measured measured, float openness) {
    const PlantSize inStand = tree.size;
    tree.size = sizeOf(inventory, tree, {inStand.heightMetres, 0, inStand.dbhCentimetres}, openness);
    if (measured != Measured::Trunk) return;
    const float widest = widestCrownMetres(inventory.species[tree.species].species, inStand.dbhCentimetres);
    tree.size.crownDiameterMetres =
        std::min(tree.size.crownDiameterMetres, std::max(widest, inStand.crownDiameterMetres));
}

}  // namespace

// Crowns that the list lacks are first those of a closed stand, and then widen where they have room.
void setSizedTrees(Inventory& inventory, std::vector<ListedTree> trees) {
    constexpr double kSideMetres = 2 * TreeIndex::kCellMetres;
    std::vector<Measured> measured;
    for (ListedTree& tree : trees) {
        if (!tree.detected && tree.status == TreeStatus::Live && tree.size.crownDiameterMetres == 0) {
            measured.resize(std::max<size_t>(measured.size(), tree.number + 1), Measured::Crown);
            measured[tree.number] = tree.size.dbhCentimetres > 0 ? Measured::Trunk : Measured::Neither;
        }
        if (isMeasured(tree.size)) tree.size = sizeOf(inventory, tree, tree.size, 0);
    }
    sizeUnmeasured(inventory, trees);
    TreeIndex& index = inventory.trees = TreeIndex(std::move(trees));
    index.sumCrowns(std::vector<float>(inventory.species.size(), 0));
    dvec2 corner(std::nan(""));
    float openness = 0;
    for (ListedTree& tree : index.all()) {
        if (!tree.detected && tree.number < measured.size() && measured[tree.number] != Measured::Crown) {
            const dvec2 own = glm::floor(tree.at / kSideMetres) * kSideMetres;
            if (std::exchange(corner, own) != own) openness = opennessAround(index, corner, kSideMetres);
            widenCrown(inventory, tree, measured[tree.number], openness);
        }
        inventory.widestCrownMetres = std::max(inventory.widestCrownMetres, tree.size.crownDiameterMetres);
        inventory.largestMetres =
            std::max({inventory.largestMetres, tree.size.heightMetres, inventory.widestCrownMetres});
    }
}

}  // namespace verdure
