#include "render/geo/surface.hpp"

#include "render/geo/globe.hpp"

namespace verdure {
namespace {

dvec2 mercatorFromLonLat(dvec2 lonLat) {
    constexpr double kLastLatitude = 89.9;  // The poles are infinitely far.
    const double latitude = glm::radians(glm::clamp(lonLat.y, -kLastLatitude, kLastLatitude));
    return dvec2(glm::radians(lonLat.x), std::asinh(std::tan(latitude))) * (kEquatorMetres / (2 * kPi));
}

/// Exact at the corners, and bent as opposite edges are on average.
template <typename SeaAt>
SurfacePatch fitPatch(const Box2& ground, SeaAt seaAt) {
    const auto exact = [&](double u, double v) {
        return seaAt(glm::mix(ground.min, ground.max, dvec2(u, v)));
    };
    const dvec3 origin = exact(0, 0);
    const dvec3 east = exact(1, 0) - origin;
    const dvec3 north = exact(0, 1) - origin;
    const dvec3 far = exact(1, 1) - origin;
    const dvec3 southMiddle = exact(0.5, 0);
    const dvec3 westMiddle = exact(0, 0.5);
    const dvec3 corners = east + north + far;
    const dvec3 duu = corners - 2.0 * (southMiddle + exact(0.5, 1) - 2.0 * origin);
    const dvec3 dvv = corners - 2.0 * (westMiddle + exact(1, 0.5) - 2.0 * origin);
    SurfacePatch patch{origin, east - duu, north - dvv, duu, far - east - north, dvv};
    patch.errorMetres = std::max(glm::distance(patch.seaAt({0.5, 0}), southMiddle),
                                 glm::distance(patch.seaAt({0, 0.5}), westMiddle)) +
                        glm::distance(patch.seaAt({0.25, 0.25}), exact(0.25, 0.25));
    return patch;
}

}  // namespace

dmat3 SurfacePatch::frame() const {
    const dvec3 up = glm::normalize(upFrom(seaAt(dvec2(0.5))));
    const dvec3 y =
        glm::normalize(glm::cross(up, du + duu + duv / 2.0 + glm::cross(dv + dvv + duv / 2.0, up)));
    return {glm::cross(y, up), y, up};
}

SurfacePatch FlatSurface::patch(const Box2& ground) const {
    return {.origin = {ground.min, 0}, .du = {ground.size().x, 0, 0}, .dv = {0, ground.size().y, 0}};
}

double FlatSurface::widestPatchMetres() const {
    return std::numeric_limits<double>::infinity();
}

SphereSurface::SphereSurface(std::shared_ptr<const GroundSpace> ground, dvec2 summitGround)
    : ground_(std::move(ground)), summitGround_(summitGround) {
    const dvec3 up = ground_->directionOf(summitGround);
    const dmat3 chart = ground_->chartAround(up);
    globeFromWorld_ = chart * swingTo(up * chart);
    summit_ = chartFromDirection(up * chart);
}

dvec3 SphereSurface::worldOf(dvec2 ground, double heightMetres) const {
    return ground_->directionOf(ground) * globeFromWorld_ * (kEarthRadiusMetres + heightMetres) +
           dvec3(summit_, -kEarthRadiusMetres);
}

dvec3 SphereSurface::groundOf(const dvec3& world) const {
    const dvec3 fromCentre = world - dvec3(summit_, -kEarthRadiusMetres);
    const double radius = glm::length(fromCentre);
    const dvec3 up = radius > 0 ? fromCentre / radius : dvec3(0, 0, 1);
    return {ground_->groundOf(globeFromWorld_ * up), radius - kEarthRadiusMetres};
}

SurfacePatch SphereSurface::patch(const Box2& ground) const {
    SurfacePatch patch = fitPatch(ground, [&](dvec2 point) { return worldOf(point, 0); });
    patch.curvature = curvature();
    patch.summit = summit_;
    return patch;
}

double SphereSurface::widestPatchMetres() const {
    return 1 << 21;
}

double SphereSurface::curvature() const {
    return 1 / kEarthRadiusMetres;
}

MercatorSurface::MercatorSurface(std::shared_ptr<const GroundSpace> ground, double trueLatitudeDegrees)
    : ground_(std::move(ground)),
      wholeWorld_(ground_->isPlanet()),
      centreMercator_(wholeWorld_ ? dvec2(0) : mercatorFromLonLat(ground_->centreLonLat())),
      scale_(std::cos(glm::radians(trueLatitudeDegrees))) {}

dvec2 MercatorSurface::lonLatFromMercator(dvec2 mercator) {
    const dvec2 radians = mercator * (2 * kPi / kEquatorMetres);
    return glm::degrees(dvec2(radians.x, std::atan(std::sinh(radians.y))));
}

dvec2 MercatorSurface::worldFromMercator(dvec2 mercator) const {
    const dvec2 offset = mercator - centreMercator_;
    return dvec2(std::remainder(offset.x, kEquatorMetres), offset.y) * scale_;
}

dvec3 MercatorSurface::worldOf(dvec2 ground, double heightMetres) const {
    return {worldFromMercator(mercatorFromLonLat(ground_->lonLatFromGround(ground))), heightMetres};
}

dvec3 MercatorSurface::groundOf(const dvec3& world) const {
    return {ground_->groundFromLonLat(lonLatFromMercator(dvec2(world) / scale_ + centreMercator_)), world.z};
}

SurfacePatch MercatorSurface::patch(const Box2& ground) const {
    const double middle = worldOf(ground.centre(), 0).x;
    return fitPatch(ground, [&](dvec2 point) {
        const dvec3 world = worldOf(point, 0);
        return dvec3(middle + std::remainder(world.x - middle, kEquatorMetres * scale_), world.y, 0);
    });
}

bool MercatorSurface::holds(const Box2& ground) const {
    constexpr double kPastTheMapDegrees = 85.4;
    if (!wholeWorld_) return true;
    for (int corner = 0; corner < Box2::kCorners; ++corner) {
        if (std::abs(ground_->lonLatFromGround(ground.corner(corner)).y) < kPastTheMapDegrees) return true;
    }
    return false;
}

double MercatorSurface::widestPatchMetres() const {
    return wholeWorld_ ? 1 << 21 : 1 << 18;
}

}  // namespace verdure
