#pragma once

#include <span>
#include <vector>

#include "render/core/math.hpp"

namespace verdure {

using Ring = std::vector<dvec2>;
/// Outlines and holes alike: a point is inside if an odd number of them surround it.
using Polygon = std::vector<Ring>;

/// A circle, or the union of polygons. Edges are sorted into bands, so a test meets few of them.
class Area {
public:
    Area(dvec2 centre, double radiusMetres, const glm::dmat2& metresPerUnit = glm::dmat2(1));
    explicit Area(std::span<const Polygon> polygons);

    const Box2& bounds() const { return bounds_; }
    bool contains(dvec2 point) const;
    /// How many edges a line from west to east crosses, on average: what `contains` costs.
    double meanCrossings() const { return meanCrossings_; }

private:
    struct Edge {
        dvec2 from;
        dvec2 to;
        size_t polygon;
    };
    size_t bandAt(double y) const;

    Box2 bounds_;
    double radiusMetres_ = 0;
    glm::dmat2 metresPerUnit_{1};
    double meanCrossings_ = 0;
    std::vector<std::vector<Edge>> bands_;  ///< None for a circle.
};

}  // namespace verdure
