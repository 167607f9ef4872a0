#include "render/geo/cube.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "render/geo/globe.hpp"

namespace verdure::cube {
namespace {

constexpr double kRadiansPerUnit = kPi / 2 / kFaceUnits;
/// From a face's centre. At a right angle its coordinates would name nothing.
constexpr double kFarthestRadians = 0.47 * kPi;

/// Each face's x, y and outward axes.
const std::array<dmat3, kFaces> kAxes{{{0, 1, 0, 0, 0, 1, 1, 0, 0},
                                       {-1, 0, 0, 0, 0, 1, 0, 1, 0},
                                       {0, -1, 0, 0, 0, 1, -1, 0, 0},
                                       {1, 0, 0, 0, 0, 1, 0, -1, 0},
                                       {0, 1, 0, -1, 0, 0, 0, 0, 1},
                                       {0, 1, 0, 1, 0, 0, 0, 0, -1}}};

dvec2 centreOf(int face) {
    return {2 * kFaceUnits * face, 0};
}

/// Where the ray to a point meets its face's plane.
dvec2 tangentsOf(dvec2 ground, int face) {
    return glm::tan(
        glm::clamp((ground - centreOf(face)) * kRadiansPerUnit, -kFarthestRadians, kFarthestRadians));
}

/// The derivatives of a point on the globe by x and y, in metres, and its direction.
dmat3 jacobianAt(dvec2 ground) {
    const int face = faceOf(ground);
    const dvec3 onPlane(tangentsOf(ground, face), 1);
    const dvec3 up = glm::normalize(onPlane);
    const dvec3 speeds = kEarthRadiusMetres * kRadiansPerUnit * up.z * (1.0 + onPlane * onPlane);
    return kAxes.at(face) *
           dmat3(speeds.x * (dvec3(1, 0, 0) - up.x * up), speeds.y * (dvec3(0, 1, 0) - up.y * up), up);
}

/// The rotation of its polar decomposition.
dmat3 frameOf(const dmat3& jacobian) {
    const dvec3 x = glm::normalize(jacobian[0] + glm::cross(jacobian[1], jacobian[2]));
    return {x, glm::cross(jacobian[2], x), jacobian[2]};
}

}  // namespace

Box2 faceBox(int face) {
    return Box2{centreOf(face), centreOf(face)}.grown(kFaceUnits / 2);
}

int faceOf(dvec2 ground) {
    const double nearest = ground.x / (2 * kFaceUnits) + 0.5;
    return nearest > 0 ? static_cast<int>(std::min(nearest, kFaces - 1.0)) : 0;
}

dvec3 directionOf(dvec2 ground) {
    const int face = faceOf(ground);
    return kAxes.at(face) * glm::normalize(dvec3(tangentsOf(ground, face), 1));
}

dvec2 groundOf(const dvec3& direction) {
    const auto facing = [&](const dmat3& axes) { return glm::dot(axes[2], direction); };
    const auto face = static_cast<int>(std::ranges::max_element(kAxes, {}, facing) - kAxes.begin());
    // A point of the far edge would fall in a quad of the gap.
    constexpr double kRoundingUnits = 1e-6;
    return faceBox(face).grown(-kRoundingUnits).nearest(groundOn(face, direction));
}

dvec2 groundOn(int face, const dvec3& direction) {
    const dvec3 local = direction * kAxes.at(face);
    const dvec2 radians(std::atan2(local.x, local.z), std::atan2(local.y, local.z));
    if (std::max(std::abs(radians.x), std::abs(radians.y)) > kFarthestRadians) return dvec2(std::nan(""));
    return centreOf(face) + radians / kRadiansPerUnit;
}

glm::dmat2 metresPerUnit(dvec2 ground) {
    const dmat3 jacobian = jacobianAt(ground);
    return {glm::transpose(frameOf(jacobian)) * jacobian};
}

dmat3 frameAt(dvec2 ground) {
    return frameOf(jacobianAt(ground));
}

}  // namespace verdure::cube
