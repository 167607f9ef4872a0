#include "render/geo/surface.hpp"

namespace verdure {
namespace {

dvec2 mercatorFromLonLat(dvec2 lonLat) {
    constexpr double kLastLatitude = 89.9;  // The poles are infinitely far.
    const double latitude = glm::radians(glm::clamp(lonLat.y, -kLastLatitude, kLastLatitude));
    return dvec2(glm::radians(lonLat.x), std::asinh(std::tan(latitude))) * (kEquatorMetres / (2 * kPi));
}

}  // namespace

SurfacePatch FlatSurface::patch(const Box2& ground) const {
    return {.origin = {ground.min, 0}, .du = {ground.size().x, 0, 0}, .dv = {0, ground.size().y, 0}};
}

double FlatSurface::widestPatchMetres() const {
    return std::numeric_limits<double>::infinity();
}

MercatorSurface::MercatorSurface(std::shared_ptr<const GroundSpace> ground)
    : ground_(std::move(ground)),
      centreMercator_(mercatorFromLonLat(ground_->centreLonLat())),
      scale_(std::cos(glm::radians(ground_->centreLonLat().y))) {}

dvec2 MercatorSurface::worldFromMercator(dvec2 mercator) const {
    const dvec2 offset = mercator - centreMercator_;
    return dvec2(std::remainder(offset.x, kEquatorMetres), offset.y) * scale_;
}

SurfacePatch MercatorSurface::patch(const Box2& ground) const {
    const auto exact = [&](double u, double v) {
        const dvec2 lonLat = ground_->lonLatFromGround(glm::mix(ground.min, ground.max, dvec2(u, v)));
        return dvec3(worldFromMercator(mercatorFromLonLat(lonLat)), 0);
    };
    const dvec3 origin = exact(0, 0);
    const dvec3 east = exact(1, 0) - origin;
    const dvec3 north = exact(0, 1) - origin;
    const dvec3 duu = 2.0 * east - 4.0 * (exact(0.5, 0) - origin);
    const dvec3 dvv = 2.0 * north - 4.0 * (exact(0, 0.5) - origin);
    return {origin, east - duu, north - dvv, duu, exact(1, 1) - origin - east - north, dvv};
}

double MercatorSurface::widestPatchMetres() const {
    return 262144;  // The cubic term that a patch leaves out is then under a thousandth of its width.
}

}  // namespace verdure
