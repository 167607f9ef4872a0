#include "render/frame/horizon.hpp"

#include "render/core/parallel.hpp"
#include "render/frame/frustum.hpp"
#include "render/terrain/height_field.hpp"

namespace verdure {
namespace {

constexpr int kSectors = 160;
constexpr int kRings = 56;
constexpr double kFirstRingMetres = 20;
constexpr double kRingRatio = 1.15;
/// Land is taken to be lower by this many sector widths, for notches between samples...
constexpr double kNotchDepth = 0.3;
/// ...and by this many pixels, for the error of the mesh.
constexpr double kMarginPixels = 3;

}  // namespace

Horizon::Horizon(const Scene& scene, const Surface& surface, const Camera& camera)
    : parallel_(scene, surface, camera), eye_(camera.eye) {
    if (camera.orthographic || std::abs(camera.forward.z) > 0.9 || eye_.z > kElevationRange.high) return;
    ahead_ = glm::normalize(dvec2(camera.forward));
    Interval bearings{kPi, -kPi};
    for (const dvec3& corner : Frustum(camera).corners({1, 1})) {
        const double bearing = bearingOf(corner - eye_);
        bearings = {std::min(bearings.low, bearing), std::max(bearings.high, bearing)};
    }
    if (std::max(-bearings.low, bearings.high) > 0.48 * kPi) return;

    firstBearing_ = bearings.low;
    sectorRadians_ = (bearings.high - bearings.low) / kSectors;
    slopes_ = Grid<float>({kSectors, kRings});
    parallelFor(kRings,
                [&](size_t ring) { survey(scene, surface, static_cast<int>(ring), camera.pixelScale); });
    for (int ring = 1; ring < kRings; ++ring) {
        for (int sector = 0; sector < kSectors; ++sector)
            slopes_.at(sector, ring) = std::max(slopes_.at(sector, ring), slopes_.at(sector, ring - 1));
    }
}

void Horizon::survey(const Scene& scene, const Surface& surface, int ring, double pixelScale) {
    const double radius = kFirstRingMetres * std::pow(kRingRatio, ring);
    std::vector<dvec2> points(kSectors + 1);
    for (int edge = 0; edge <= kSectors; ++edge) {
        const double bearing = firstBearing_ + edge * sectorRadians_;
        const dvec2 outwards = std::cos(bearing) * ahead_ + std::sin(bearing) * dvec2(-ahead_.y, ahead_.x);
        points[edge] = surface.groundOf({dvec2(eye_) + radius * outwards, 0});
    }
    const std::vector<float> heights =
        groundHeights(scene, points, radius * std::max(sectorRadians_ / 2, 2 / pixelScale));
    const double margin = kNotchDepth * sectorRadians_ + kMarginPixels / pixelScale;
    const double fallPerMetre = surface.curvature() * radius / 2;
    for (int sector = 0; sector < kSectors; ++sector) {
        slopes_.at(sector, ring) = static_cast<float>(
            (std::min(heights[sector], heights[sector + 1]) - eye_.z) / radius - fallPerMetre - margin);
    }
}

double Horizon::bearingOf(dvec2 offset) const {
    return std::atan2(ahead_.x * offset.y - ahead_.y * offset.x, glm::dot(ahead_, offset));
}

bool Horizon::hides(const Box3& box) const {
    if (parallel_.hides(box)) return true;
    const Box2 plan{box.min - eye_, box.max - eye_};
    const double nearest = plan.distanceTo({0, 0});
    if (slopes_.values().empty() || nearest < kFirstRingMetres) return false;

    Interval bearings{kPi, -kPi};
    for (int corner = 0; corner < Box2::kCorners; ++corner) {
        const double bearing = bearingOf(plan.corner(corner));
        bearings = {std::min(bearings.low, bearing), std::max(bearings.high, bearing)};
    }
    const double rise = box.max.z - eye_.z;
    const double slope = rise / (rise > 0 ? nearest : nearest + glm::length(plan.size()));
    const int ring =
        std::min(static_cast<int>(std::log(nearest / kFirstRingMetres) / std::log(kRingRatio)), kRings - 1);
    const auto sectorOf = [&](double bearing) {
        return static_cast<int>(glm::clamp((bearing - firstBearing_) / sectorRadians_, 0.0, kSectors - 1.0));
    };
    for (int sector = sectorOf(bearings.low); sector <= sectorOf(bearings.high); ++sector) {
        if (slopes_.at(sector, ring) < slope) return false;
    }
    return true;
}

}  // namespace verdure
