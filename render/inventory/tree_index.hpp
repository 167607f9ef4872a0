#pragma once

#include <span>

#include "render/inventory/tree_records.hpp"

namespace verdure {

/// Seen from above, a crown fills this share of the circle of its diameter. Models are fitted to it.
constexpr float kCrownFill = 0.75F;

inline float crownSquareMetres(const PlantSize& size) {
    return kCrownFill * kPiF / 4 * square(size.crownDiameterMetres);
}

/// Spaced crowns overlap less than scattered ones, for which the factor would be 1.
constexpr float kSpacedCrownGain = 1.3F;

/// The share of the ground that is covered, from the crowns' area over the ground's.
inline float coverOfCrowns(double crownsPerGround) {
    return 1 - std::exp(-kSpacedCrownGain * static_cast<float>(crownsPerGround));
}

/// Sums over living crowns. Tall ones weigh more in the means, since they are what shows and shades.
struct CrownSums {
    dvec4 terms{0};

    static CrownSums of(const ListedTree& tree, float blend) {
        const double height = tree.size.heightMetres;
        const double area = tree.status == TreeStatus::Live ? crownSquareMetres(tree.size) : 0;
        return {area * dvec4(1, height, square(height), height * blend)};
    }
    double squareMetres() const { return terms.x; }
    float heightMetres() const { return static_cast<float>(terms.z / terms.y); }
    float blend() const { return static_cast<float>(terms.w / terms.y); }
};

/// Where a tree is drawn: its foot or, if it has fallen, its middle.
dvec2 middleOf(const ListedTree& tree);

/// Trees of the ground space in Z-order, so that those of any square of the quadtree are consecutive, and
/// their crowns are the difference of two running sums. A query's cost is that of a binary search.
class TreeIndex {
public:
    static constexpr double kCellMetres = 8;

    explicit TreeIndex(std::vector<ListedTree> trees = {});

    std::span<const ListedTree> all() const { return trees_; }
    /// A caller may change the trees, but must not move their middles.
    std::span<ListedTree> all() { return trees_; }
    /// Returns the box that holds the trees' middles.
    const Box2& bounds() const { return bounds_; }

    /// The square's side is kCellMetres times a power of two, and its corner a multiple of that.
    std::span<const ListedTree> treesIn(dvec2 corner, double sideMetres) const;
    /// Likewise, as of the last call of `sumCrowns`.
    CrownSums crownsIn(dvec2 corner, double sideMetres) const;
    void sumCrowns(std::span<const float> blendsBySpecies);

private:
    std::pair<size_t, size_t> cellsIn(dvec2 corner, double sideMetres) const;

    std::vector<ListedTree> trees_;
    Box2 bounds_;
    std::vector<uint64_t> cellCodes_;   ///< Of the cells that hold trees.
    std::vector<uint32_t> firstTrees_;  ///< For each of those, and for the end.
    std::vector<dvec4> crownsBefore_;   ///< Likewise.
};

}  // namespace verdure
