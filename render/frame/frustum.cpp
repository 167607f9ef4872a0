#include "render/frame/frustum.hpp"

#include <algorithm>

#include "shaders/shared.h"

namespace verdure {

Interval extentAlong(const Box3& box, const dvec3& axis) {
    const double middle = glm::dot(box.centre(), axis);
    const double reach = glm::dot(box.size(), glm::abs(axis)) / 2;
    return {middle - reach, middle + reach};
}

Frustum::Frustum(const Camera& camera) : camera_(camera) {
    const dvec2 before = camera.principalPoint / camera.pixelScale;
    const dvec2 after = (dvec2(camera.sizePixels) - camera.principalPoint) / camera.pixelScale;
    const auto side = [&](const dvec3& inwards, double room) -> Plane {
        if (camera.orthographic) return {inwards, glm::dot(inwards, camera.eye) - room};
        const dvec3 tilted = inwards + room * camera.forward;
        return {tilted, glm::dot(tilted, camera.eye)};
    };
    planes_ = {side(camera.right, before.x), side(-camera.right, after.x), side(-camera.up, before.y),
               side(camera.up, after.y), Plane{camera.forward, glm::dot(camera.forward, camera.eye)}};
}

bool Frustum::sees(const Box3& box) const {
    return std::all_of(planes_.begin(), planes_.end(), [&](const Plane& plane) {
        return extentAlong(box, plane.inwards).high >= plane.offset;
    });
}

bool Frustum::sees(const Capsule& capsule) const {
    return std::all_of(planes_.begin(), planes_.begin() + 4, [&](const Plane& plane) {
        const double inwards =
            std::max(glm::dot(plane.inwards, capsule.foot), glm::dot(plane.inwards, capsule.top));
        return inwards + capsule.radiusMetres * glm::length(plane.inwards) >= plane.offset;
    });
}

Interval Frustum::depthsOf(const Box3& box) const {
    return extentAlong({box.min - camera_.eye, box.max - camera_.eye}, camera_.forward);
}

std::array<dvec3, 8> Frustum::corners(const Interval& depths) const {
    const Box3 inPicture{{0, 0, depths.low}, {camera_.sizePixels, depths.high}};
    std::array<dvec3, 8> corners{};
    for (int index = 0; index < Box3::kCorners; ++index)
        corners[index] = camera_.unproject(inPicture.corner(index), inPicture.corner(index).z);
    return corners;
}

double Frustum::pixelsPerMetre(double distanceMetres) const {
    return camera_.pixelScale /
           (camera_.orthographic ? 1 : std::max(distanceMetres, double{gpu::kNearMetres}));
}

double Frustum::leastPixelsPerMetre(const Box3& box) const {
    return pixelsPerMetre(glm::length(glm::abs(box.centre() - camera_.eye) + 0.5 * box.size()));
}

}  // namespace verdure
