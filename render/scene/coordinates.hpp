#pragma once

#include "render/geo/surface.hpp"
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
    /// The unit vector along which the caller's y grows, in the level frame at a point of the ground space.
    dvec2 gridNorth(dvec2 ground) const;

private:
    const Scene& scene_;
    Crs crs_;
    std::unique_ptr<const CrsTransform> ownToGround_;
    std::unique_ptr<const CrsTransform> ownFromGround_;
};

/// False if the scene's coordinates are just metres from its origin.
inline bool hasOwnCrs(const Scene& scene) {
    return scene.crs.name() != scene.ground->crs().name();
}

/// Two corners, for a message: to a metre, or to about ten in degrees.
std::string boxText(const Box2& box, const Crs& crs);
/// The same for a scene's bounds, with their CRS.
std::string boundsText(const Scene& scene);

/// A direction of the level frame at a point, as the world shows it from above.
inline dvec2 inWorld(const Surface& surface, dvec2 ground, dvec2 level) {
    return glm::normalize(dvec2(surface.frameAt(ground) * dvec3(level, 0)));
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
