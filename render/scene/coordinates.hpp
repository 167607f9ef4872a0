#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// Converts between a scene's ground space and the CRS that a caller works in.
class Coordinates {
public:
    /// `code` is an authority's code, or empty for the scene's own CRS. The scene must outlive this.
    Coordinates(const Scene& scene, const std::string& code);

    const Crs& crs() const { return crs_; }
    const CrsTransform& groundFromCrs() const { return ownToGround_ ? *ownToGround_ : *scene_.groundFromCrs; }
    const CrsTransform& crsFromGround() const {
        return ownFromGround_ ? *ownFromGround_ : *scene_.crsFromGround;
    }

    /// A caller's point in the ground space. If it is far from the scene, throws an InputError that
    /// blames `parameter` and says where the scene is.
    dvec2 locate(dvec2 point, const std::string& parameter) const;

private:
    const Scene& scene_;
    Crs crs_;
    std::unique_ptr<const CrsTransform> ownToGround_;
    std::unique_ptr<const CrsTransform> ownFromGround_;
};

/// Two corners, for a message: to a metre, or to about ten in degrees.
std::string boxText(const Box2& box, const Crs& crs);
/// The same for a scene's bounds, with their CRS.
std::string boundsText(const Scene& scene);

/// The unit vector of the ground space along which a CRS's y grows, at a point of the ground space.
dvec2 northOf(const CrsTransform& crsFromGround, dvec2 ground);

/// The ground space's own y axis points to true north only at its centre.
inline dvec2 trueNorth(const Scene& scene, dvec2 ground) {
    return northOf(scene.ground->lonLatFromGround, ground);
}

/// The unit vector a bearing clockwise from `north`.
inline dvec2 alongBearing(dvec2 north, double degrees) {
    const double radians = glm::radians(degrees);
    return std::cos(radians) * north + std::sin(radians) * dvec2(north.y, -north.x);
}

/// The inverse of `alongBearing`, from 0 to 360.
inline double bearingOf(dvec2 north, dvec2 direction) {
    const dvec2 east(north.y, -north.x);
    return glm::mod(glm::degrees(std::atan2(glm::dot(direction, east), glm::dot(direction, north))), 360.0);
}

}  // namespace verdure
