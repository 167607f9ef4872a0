#include "render/geo/box_index.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "render/geo/geos.hpp"

namespace verdure {
namespace {

/// GEOS looks only at a geometry's envelope here.
geos::Geometry diagonalOf(const Box2& box) {
    return geos::line(std::array{box.min, box.max});
}

}  // namespace

struct BoxIndex::Tree {
    static constexpr size_t kNodeBoxes = 10;

    void query(const geos::Geometry& place, std::vector<size_t>& found) const {
        const auto add = [](void* item, void* list) {
            static_cast<std::vector<size_t>*>(list)->push_back(*static_cast<const size_t*>(item));
        };
        GEOSSTRtree_query_r(geos::context(), nodes.get(), place.get(), add, &found);
    }

    std::vector<size_t> positions;  ///< What the tree's items point to.
    geos::Owned<GEOSSTRtree> nodes = geos::owned(GEOSSTRtree_create_r(geos::context(), kNodeBoxes));
};

BoxIndex::BoxIndex(std::span<const Box2> boxes) {
    if (std::ranges::all_of(boxes, &Box2::empty)) return;
    auto tree = std::make_shared<Tree>();
    tree->positions.resize(boxes.size());
    std::iota(tree->positions.begin(), tree->positions.end(), 0);
    for (size_t& position : tree->positions) {
        if (boxes[position].empty()) continue;
        GEOSSTRtree_insert_r(geos::context(), tree->nodes.get(), diagonalOf(boxes[position]).get(),
                             &position);
    }
    // The first query builds the tree, and so must come before any other thread's.
    std::vector<size_t> unused;
    tree->query(geos::point(dvec2(0)), unused);
    tree_ = std::move(tree);
}

void BoxIndex::addTouching(const Box2& box, std::vector<size_t>& found) const {
    if (tree_ && !box.empty()) tree_->query(diagonalOf(box), found);
}

void BoxIndex::addHolding(dvec2 point, std::vector<size_t>& found) const {
    if (tree_) tree_->query(geos::point(point), found);
}

}  // namespace verdure
