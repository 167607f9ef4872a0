#pragma once

#include "render/core/hash.hpp"
#include "render/geo/area.hpp"

namespace verdure {

/// Draws points evenly from a polygon, at a cost that does not depend on how thin or scattered it is. It cuts
/// the polygon into strips from west to east.
class PolygonSampler {
public:
    explicit PolygonSampler(const Polygon& polygon);

    double squareMetres() const { return areasUpTo_.empty() ? 0 : areasUpTo_.back(); }

    /// A point that has about `share` of the polygon to its south. The polygon must have some area.
    dvec2 draw(double share, Random& random) const;

private:
    struct Strip {
        double west, east, middleY;
    };

    Area area_;
    double stripMetres_ = 0;
    std::vector<Strip> strips_;
    std::vector<double> areasUpTo_;  ///< For each strip, its area and that of those before it.
};

}  // namespace verdure
