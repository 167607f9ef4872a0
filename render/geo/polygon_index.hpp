#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "render/core/grid.hpp"
#include "render/geo/area.hpp"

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
    ivec2 bucketOf(dvec2 point) const;

    std::vector<Polygon> polygons_;
    std::vector<Area> areas_;
    Box2 bounds_;
    Grid<std::vector<uint32_t>> buckets_;
};

std::vector<dvec2> convexHull(std::vector<dvec2> points);

}  // namespace verdure
