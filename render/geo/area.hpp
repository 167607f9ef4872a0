#pragma once

#include <memory>
#include <span>
#include <vector>

#include "render/core/math.hpp"

namespace verdure {

using Ring = std::vector<dvec2>;
/// Outlines and holes alike: a point is inside if an odd number of them surround it.
using Polygon = std::vector<Ring>;

/// A circle, or the union of polygons. It is cheap to copy, and safe across threads.
class Area {
public:
    Area(dvec2 centre, double radiusMetres, const glm::dmat2& metresPerUnit = glm::dmat2(1));
    explicit Area(std::span<const Polygon> polygons);

    const Box2& bounds() const { return bounds_; }
    /// A point on the border between two polygons is in only one of them: the eastern, or else the northern.
    bool contains(dvec2 point) const;
    /// How many edges a line from west to east crosses, on average: what `contains` costs.
    double meanCrossings() const { return meanCrossings_; }

private:
    struct Parts;

    Box2 bounds_;
    double radiusMetres_ = 0;
    glm::dmat2 metresPerUnit_{1};
    double meanCrossings_ = 0;
    std::shared_ptr<const Parts> parts_;  ///< Null for a circle.
};

}  // namespace verdure
