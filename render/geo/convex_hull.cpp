#include "render/geo/convex_hull.hpp"

#include "render/geo/geos.hpp"

namespace verdure {

Ring convexHull(std::span<const dvec2> points) {
    if (points.size() < 3) return {points.begin(), points.end()};
    GEOSContextHandle_t context = geos::context();
    const geos::Geometry hull = geos::owned(GEOSConvexHull_r(context, geos::line(points).get()));
    const bool closed = GEOSGeomTypeId_r(context, hull.get()) == GEOS_POLYGON;
    const GEOSGeometry* outline = closed ? GEOSGetExteriorRing_r(context, hull.get()) : hull.get();
    Ring corners(GEOSGetNumCoordinates_r(context, outline));
    GEOSCoordSeq_copyToBuffer_r(context, GEOSGeom_getCoordSeq_r(context, outline), &corners.front().x,
                                /*hasZ=*/0, /*hasM=*/0);
    if (closed) corners.pop_back();
    return corners;
}

}  // namespace verdure
