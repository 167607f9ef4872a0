#pragma once

#include <memory>
#include <span>
#include <vector>

#include "render/core/math.hpp"

namespace verdure {

/// Finds boxes by place, with an R-tree of GEOS. It is cheap to copy, and safe across threads.
class BoxIndex {
public:
    /// Empty boxes are never found.
    explicit BoxIndex(std::span<const Box2> boxes = {});

    /// Both append the positions of the boxes that they find, in no order. Touching an edge counts.
    void addTouching(const Box2& box, std::vector<size_t>& found) const;
    void addHolding(dvec2 point, std::vector<size_t>& found) const;

private:
    struct Tree;
    std::shared_ptr<const Tree> tree_;  ///< Null if there is nothing to find.
};

}  // namespace verdure
