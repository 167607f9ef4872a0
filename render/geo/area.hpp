#pragma once

#include <vector>

#include "render/core/math.hpp"

namespace verdure {

using Ring = std::vector<dvec2>;
/// Its outline, then its holes.
using Polygon = std::vector<Ring>;

/// A circle, or the union of polygons. Edges are sorted into bands, so a test meets few of them.
class Area {
public:
    Area(dvec2 centre, double radius);
    explicit Area(const std::vector<Polygon>& polygons);

    const Box2& bounds() const { return bounds_; }
    bool contains(dvec2 point) const;

private:
    struct Edge {
        dvec2 from;
        dvec2 to;
        size_t polygon;
    };
    size_t bandAt(double y) const;

    Box2 bounds_;
    std::vector<std::vector<Edge>> bands_;  ///< None for a circle.
};

}  // namespace verdure
