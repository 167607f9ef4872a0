#include "render/inventory/tree_index.hpp"

#include <algorithm>

#include <glm/gtc/bitfield.hpp>

namespace verdure {
namespace {

/// Half the side of the quadtree's root.
constexpr double kReachMetres = 1 << 22;

uint64_t codeOf(dvec2 point) {
    const uvec2 cell((point + kReachMetres) / TreeIndex::kCellMetres);
    return glm::bitfieldInterleave(cell.x, cell.y);
}

}  // namespace

dvec2 middleOf(const ListedTree& tree) {
    if (tree.status != TreeStatus::Fallen) return tree.at;
    return tree.at +
           0.5 * tree.size.heightMetres * dvec2(std::cos(tree.yawRadians), std::sin(tree.yawRadians));
}

TreeIndex::TreeIndex(std::vector<ListedTree> trees) {
    std::vector<std::pair<uint64_t, uint32_t>> order;
    order.reserve(trees.size());
    for (const ListedTree& tree : trees) {
        order.emplace_back(codeOf(middleOf(tree)), order.size());
        bounds_.add(middleOf(tree));
    }
    std::ranges::sort(order);
    trees_.reserve(trees.size());
    for (const auto& [code, index] : order) {
        if (cellCodes_.empty() || cellCodes_.back() != code) {
            cellCodes_.push_back(code);
            firstTrees_.push_back(static_cast<uint32_t>(trees_.size()));
        }
        trees_.push_back(trees[index]);
    }
    firstTrees_.push_back(static_cast<uint32_t>(trees_.size()));
    crownsBefore_.resize(firstTrees_.size(), dvec4(0));
}

std::pair<size_t, size_t> TreeIndex::cellsIn(dvec2 corner, double sideMetres) const {
    if (!bounds_.overlaps({corner, corner + sideMetres}) || sideMetres > kReachMetres) return {0, 0};
    const uint64_t code = codeOf(corner);
    const auto first = std::ranges::lower_bound(cellCodes_, code);
    const uint64_t cells = square(static_cast<uint64_t>(sideMetres / kCellMetres));
    const auto reach = static_cast<ptrdiff_t>(std::min<uint64_t>(cells, cellCodes_.end() - first));
    const auto end = std::lower_bound(first, first + reach, code + cells);
    return {first - cellCodes_.begin(), end - cellCodes_.begin()};
}

std::span<const ListedTree> TreeIndex::treesIn(dvec2 corner, double sideMetres) const {
    const auto [first, end] = cellsIn(corner, sideMetres);
    return all().subspan(firstTrees_[first], firstTrees_[end] - firstTrees_[first]);
}

CrownSums TreeIndex::crownsIn(dvec2 corner, double sideMetres) const {
    const auto [first, end] = cellsIn(corner, sideMetres);
    return {crownsBefore_[end] - crownsBefore_[first]};
}

void TreeIndex::sumCrowns(std::span<const float> blendsBySpecies) {
    for (size_t cell = 0; cell < cellCodes_.size(); ++cell) {
        dvec4& sum = crownsBefore_[cell + 1] = crownsBefore_[cell];
        for (size_t tree = firstTrees_[cell]; tree < firstTrees_[cell + 1]; ++tree)
            sum += CrownSums::of(trees_[tree], blendsBySpecies[trees_[tree].species]).terms;
    }
}

}  // namespace verdure
