#include "render/geo/area_of_use.hpp"

#include <ogr_spatialref.h>

namespace verdure {

bool isUsablePoint(const Crs& crs, dvec2 point) {
    constexpr double kSlackDegrees = 20;  // Whole countries are mapped in the zone of their capital.
    if (crs.inDegrees()) return std::abs(point.x) <= 360 && std::abs(point.y) <= 90;
    Box2 area;
    const OGRSpatialReference reference(crs.wkt().c_str());
    if (!reference.GetAreaOfUse(&area.min.x, &area.min.y, &area.max.x, &area.max.y, nullptr))
        area = {{-180, -90}, {180, 90}};
    if (area.max.x < area.min.x) area.max.x += 360;
    const dvec2 lonLat = CrsTransform(crs, Crs::lonLat(), area.centre().x)(point);
    return isFinite(lonLat) && area.grown(kSlackDegrees).contains(lonLat);
}

}  // namespace verdure
