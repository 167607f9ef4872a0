#pragma once

#include <array>

#include "render/view/camera.hpp"

namespace verdure {

struct Interval {
    double low;
    double high;
    bool overlaps(const Interval& other) const { return low <= other.high && other.low <= high; }
};

/// All that lies within a radius of a line between two points.
struct Capsule {
    dvec3 foot;
    dvec3 top;
    double radiusMetres;
};

/// The least and greatest of dot(point, axis) over a box.
Interval extentAlong(const Box3& box, const dvec3& axis);

/// What a camera sees, and how large.
class Frustum {
public:
    explicit Frustum(const Camera& camera);

    const Camera& camera() const { return camera_; }
    bool sees(const Box3& box) const;
    /// It tests the four sides, as isOutside in culling.glsl does.
    bool sees(const Capsule& capsule) const;
    /// Metres along the view axis.
    Interval depthsOf(const Box3& box) const;
    /// The eight corners of the part between two depths.
    std::array<dvec3, 8> corners(const Interval& depths) const;

    /// By distance and not by depth, so that turning the camera changes no level of detail.
    double pixelsPerMetre(double distanceMetres) const;
    double pixelsPerMetreAt(const dvec3& point) const {
        return pixelsPerMetre(glm::distance(point, camera_.eye));
    }
    double mostPixelsPerMetre(const Box3& box) const { return pixelsPerMetreAt(box.nearest(camera_.eye)); }
    double leastPixelsPerMetre(const Box3& box) const;

private:
    struct Plane {
        dvec3 inwards;
        double offset;
    };
    Camera camera_;
    std::array<Plane, 5> planes_{};
};

}  // namespace verdure
