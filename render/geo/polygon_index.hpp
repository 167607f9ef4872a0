#pragma once

#include <optional>
#include <vector>

#include "render/geo/area.hpp"
#include "render/geo/box_index.hpp"

namespace verdure {

/// Finds the polygon under a point.
class PolygonIndex {
public:
    explicit PolygonIndex(std::vector<Polygon> polygons = {});

    /// The last of those that hold the point.
    std::optional<size_t> find(dvec2 point) const;
    const Box2& bounds() const { return bounds_; }
    const std::vector<Polygon>& polygons() const { return polygons_; }
    const std::vector<Area>& areas() const { return areas_; }

private:
    /// The boxes of some of the polygons, along axes that suit them.
    struct TurnedBoxes {
        glm::dmat2 turnedFromGround;
        BoxIndex index;
    };

    std::vector<Polygon> polygons_;
    std::vector<Area> areas_;
    Box2 bounds_;
    std::vector<TurnedBoxes> boxes_;
};

}  // namespace verdure
