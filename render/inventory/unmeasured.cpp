#include "render/inventory/unmeasured.hpp"

#include <algorithm>

#include "render/inventory/allometry.hpp"
#include "render/inventory/tree_index.hpp"

namespace verdure {
namespace {

constexpr double kCellMetres = 2 * TreeIndex::kCellMetres;
constexpr size_t kNeighbours = 7;

/// The trees of the nine squares round a point. Of a crowded square, it takes an even sample.
std::vector<const ListedTree*> treesAround(const TreeIndex& index, dvec2 at, double sideMetres) {
    constexpr size_t kMostInSquare = 32;
    std::vector<const ListedTree*> found;
    for (int around = 0; around < 9; ++around) {
        const dvec2 corner =
            (glm::floor(at / sideMetres) + dvec2(ivec2(around % 3, around / 3) - 1)) * sideMetres;
        const std::span<const ListedTree> trees = index.treesIn(corner, sideMetres);
        for (size_t tree = 0; tree < trees.size(); tree += trees.size() / kMostInSquare + 1)
            found.push_back(&trees[tree]);
    }
    return found;
}

PlantSize middlingSizeAround(const TreeIndex& index, dvec2 at) {
    std::vector<const ListedTree*> near;
    for (double side = kCellMetres; near.size() < std::min(kNeighbours, index.all().size()); side *= 2)
        near = treesAround(index, at, side);
    const auto nearest = near.begin() + static_cast<ptrdiff_t>(std::min(kNeighbours, near.size()));
    std::ranges::partial_sort(near, nearest, {}, [&](const ListedTree* tree) {
        return std::tuple(glm::dot(tree->at - at, tree->at - at), tree->at.x, tree->at.y);
    });
    std::ranges::stable_sort(near.begin(), nearest, {},
                             [](const ListedTree* tree) { return tree->size.heightMetres; });
    return near[(nearest - near.begin() - 1) / 2]->size;
}

}  // namespace

void sizeLikeNeighbours(std::span<ListedTree> trees) {
    const auto hasSize = [](const ListedTree& tree) { return isMeasured(tree.size); };
    if (std::ranges::all_of(trees, hasSize) || std::ranges::none_of(trees, hasSize)) return;
    std::vector<ListedTree> measured;
    std::ranges::copy_if(trees, std::back_inserter(measured), hasSize);
    const TreeIndex index(std::move(measured));
    std::map<std::pair<double, double>, PlantSize> sizesByCell;
    for (ListedTree& tree : trees) {
        if (hasSize(tree)) continue;
        const dvec2 middle = (glm::floor(tree.at / kCellMetres) + 0.5) * kCellMetres;
        const auto [cell, isNew] = sizesByCell.try_emplace({middle.x, middle.y});
        if (isNew) cell->second = middlingSizeAround(index, middle);
        tree.size = {cell->second.heightMetres, 0, cell->second.dbhCentimetres};
    }
}

}  // namespace verdure
