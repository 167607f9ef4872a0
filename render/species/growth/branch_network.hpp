#pragma once

#include <cstddef>
#include <vector>

#include "render/species/growth/skeleton.hpp"

namespace verdure {

/// Wood that grows from a trunk towards given points, and then thickens to carry what it has reached.
class BranchNetwork {
public:
    struct Node {
        vec3 position;
        vec3 heading;
        size_t parent;
        float pathMetres;  ///< From the foot, along the wood.
        Carrier carrier;
    };

    struct Course {
        float sweep;  ///< Radians that the branch turns upwards along its length.
        float crookedness;
        float stepMetres;
    };

    explicit BranchNetwork(Stem trunk);

    size_t size() const { return nodes_.size(); }
    const Node& node(size_t index) const { return nodes_[index]; }

    /// The node from `first` on that best leads to `target`. Branches leave their parents at about the
    /// given angles (radians), and none leaves an upright stem below `lowestMetres`.
    size_t bestFork(vec3 target, size_t first, float trunkAngle, float limbAngle, float lowestMetres) const;

    /// Adds a branch and returns its last node.
    size_t grow(size_t from, vec3 target, const Course& course, Random& random);

    /// The trunk, then every branch.
    std::vector<Stem> stems() const;

private:
    std::vector<float> radii() const;

    Stem trunk_;
    std::vector<Node> nodes_;           ///< The trunk's come first, and every parent before its children.
    std::vector<size_t> branchStarts_;  ///< Each branch is a run of nodes.
};

}  // namespace verdure
