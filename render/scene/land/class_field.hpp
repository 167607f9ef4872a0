#pragma once

#include "render/scene/land/edge_style.hpp"
#include "render/scene/land/tree_mixes.hpp"

namespace verdure {

/// The sum of what some classes say, each by its share of the ground.
struct ClassTraits {
    std::array<float, kGroundKinds> ground{};
    float grass = 0;
    float flowers = 0;
    float shrubs = 0;
    float trees = 0;
    UseShares uses{};
    float blendCentre = 0;  ///< This and the next are weighted by `trees` too.
    float blendWidth = 0;
    float classed = 0;  ///< The share that has a class at all.

    void add(const ClassTraits& other, float share);
    /// Exactly 0 among classes, whatever the rounding of their sum.
    float unclassed() const { return classed < 0.999F ? 1 - classed : 0; }
};

/// A class raster's meaning at points of the ground space; safe across threads. It mirrors at its edges.
class ClassField {
public:
    ClassField(const GroundRaster& raster, const Legend& legend, const TreeMixes& trees,
               const EdgeStyle& edges);

    /// One class, up to an edge that wanders; or proportions, where the spacing is wider than the cells.
    std::vector<ClassTraits> traitsAt(std::span<const dvec2> points, double spacingMetres) const;
    /// The share of rock and scree, blurred over a cell, at a small part of the cost.
    std::vector<float> stoninessAt(std::span<const dvec2> points, double spacingMetres) const;

private:
    /// Cells that are alike share their traits, and so their votes.
    struct Block {
        std::vector<ClassTraits> traits;
        Grid<uint16_t> cells;
        Grid<uint8_t> nearEdge;
        size_t bytes() const {
            return traits.size() * sizeof(ClassTraits) + cells.bytes() + nearEdge.bytes();
        }
    };

    Block produce(RasterPyramid::Key key) const;
    template <typename Filter>
    auto filtered(std::span<const dvec2> points, double spacingMetres, Filter filter) const;

    const GroundRaster& raster_;
    const Legend& legend_;
    std::vector<ClassTraits> byClass_;
    EdgeStyle edges_;
    mutable Cache<RasterPyramid::Key, Block> blocks_{"class_blocks"};
};

}  // namespace verdure
