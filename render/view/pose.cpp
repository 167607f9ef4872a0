#include "render/view/pose.hpp"

#include <fmt/core.h>

#include "render/request/values.hpp"
#include "render/scene/coordinates.hpp"
#include "render/terrain/height_field.hpp"
#include "render/view/lens.hpp"

namespace verdure {
namespace {

constexpr double kEyeHeightMetres = 1.7;
constexpr double kOrbitMetres = 600;
constexpr double kOrbitPitchDegrees = -30;

dvec3 worldOf(const Scene& scene, const Position& position, std::optional<Datum> datum,
              double defaultHeightMetres, const std::string& parameter) {
    const dvec2 ground = Coordinates(scene, position.crs).locate(position.at, parameter);
    const double base = datum == Datum::Sea ? 0 : groundHeight(scene, ground);
    return {ground, base + position.heightMetres.value_or(defaultHeightMetres)};
}

double clearanceMetres(const Scene& scene, const dvec3& world) {
    return world.z - groundHeight(scene, dvec2(world));
}

/// Where a camera looks, and how far.
struct Sight {
    dvec2 ahead;
    double pitchDegrees;
    double distanceMetres;
};

Sight sightBetween(const dvec3& eye, const dvec3& target, dvec2 north) {
    constexpr double kApartMetres = 0.001;
    const dvec3 offset = target - eye;
    if (glm::length(offset) < kApartMetres) Argument{"target"}.fail("it is the same point as the eye");
    const double across = glm::length(dvec2(offset));
    if (across < kApartMetres) return {north, std::copysign(90, offset.z), glm::length(offset)};
    return {dvec2(offset) / across, glm::degrees(std::atan2(offset.z, across)), glm::length(offset)};
}

/// A sight with the request's own angles and distance in place of its defaults.
Sight turned(const Scene& scene, const Request& request, dvec2 focus, Sight sight) {
    sight.pitchDegrees = request.pitchDegrees.value_or(sight.pitchDegrees);
    sight.distanceMetres = request.distanceMetres.value_or(sight.distanceMetres);
    if (request.headingDegrees) {
        sight.ahead = alongBearing(trueNorth(scene, focus), *request.headingDegrees);
    } else if (request.projection == Projection::Orthographic && sight.pitchDegrees == -90) {
        sight.ahead = northOf(Coordinates(scene, request.crs.value_or("")).crsFromGround(), focus);
    }
    return sight;
}

Camera cameraAlong(const Request& request, const Sight& sight) {
    Camera camera = cameraWithLens(request, sight.distanceMetres);
    aim(camera, sight.ahead, sight.pitchDegrees, request.rollDegrees.value_or(0));
    return camera;
}

/// How far back an orthographic camera must stand for its lowest corner to clear everything.
double pulledBackMetres(const Scene& scene, const Camera& camera, const dvec3& target) {
    constexpr double kShallowestSine = 0.1;  // A level camera would never get there.
    const dvec2 halfMetres = dvec2(camera.sizePixels) / (2 * camera.pixelScale);
    const double drop = glm::dot(halfMetres, glm::abs(dvec2(camera.right.z, camera.up.z)));
    const double climb = std::max(clearAltitudeMetres(scene) - target.z, 1.0) + drop;
    return climb / std::max(-camera.forward.z, kShallowestSine);
}

Camera orbit(const Scene& scene, const Request& request, const dvec3& target, const Sight& sight) {
    Camera camera = cameraAlong(request, sight);
    const bool pullBack = camera.orthographic && !request.distanceMetres;
    camera.eye =
        target - camera.forward * (pullBack ? pulledBackMetres(scene, camera, target) : sight.distanceMetres);
    return camera;
}

Camera orbitAboveGround(const Scene& scene, const Request& request, const dvec3& target, Sight sight,
                        BuriedEye buried) {
    Camera camera = orbit(scene, request, target, sight);
    if (camera.orthographic || clearanceMetres(scene, camera.eye) >= 0) return camera;
    const double treeTopsMetres = std::min(40.0, sight.distanceMetres / 10);
    while (buried == BuriedEye::Rise && sight.pitchDegrees > -90 &&
           clearanceMetres(scene, camera.eye) < treeTopsMetres) {
        sight.pitchDegrees = std::max(sight.pitchDegrees - 1, -90.0);
        camera = orbit(scene, request, target, sight);
    }
    if (const double depth = -clearanceMetres(scene, camera.eye); depth > 0) {
        Argument{"pitch"}.fail(fmt::format(
            "the eye would be {:.1f} m under the ground; look down more steeply, turn, or raise the target",
            depth));
    }
    return camera;
}

dvec3 eyeOf(const Scene& scene, const Position& position, std::optional<Datum> datum) {
    const dvec3 eye = worldOf(scene, position, datum, kEyeHeightMetres, "eye");
    if (const double depth = -clearanceMetres(scene, eye); depth > 0) {
        Argument{"eye"}.fail(fmt::format(
            "it is {:.1f} m under the ground, which is {:.1f} m above the sea there", depth, eye.z + depth));
    }
    return eye;
}

PlacedCamera lookFrom(const Scene& scene, const Request& request, const dvec3& eye) {
    if (request.distanceMetres) Argument{"distance"}.fail("it is measured from a target, and there is none");
    const Sight level{trueNorth(scene, eye), 0, std::max(clearanceMetres(scene, eye), kEyeHeightMetres)};
    Camera camera = cameraAlong(request, turned(scene, request, eye, level));
    camera.eye = eye;
    return {camera, eye};
}

}  // namespace

PlacedCamera placeCamera(const Scene& scene, const Request& request, BuriedEye buried) {
    std::optional<dvec3> eye;
    if (request.eye) eye = eyeOf(scene, *request.eye, request.eyeAbove);
    if (!request.target) return lookFrom(scene, request, eye.value());

    const dvec3 target = worldOf(scene, *request.target, request.targetAbove, 0, "target");
    const dvec2 north = trueNorth(scene, target);
    const Sight sight =
        turned(scene, request, target,
               eye ? sightBetween(*eye, target, north) : Sight{north, kOrbitPitchDegrees, kOrbitMetres});
    if (!eye || request.distanceMetres)
        return {orbitAboveGround(scene, request, target, sight, buried), target};
    Camera camera = cameraAlong(request, sight);
    camera.eye = *eye;
    return {camera, target};
}

double clearAltitudeMetres(const Scene& scene) {
    return heightStatistics(scene).high + 500.0;
}

}  // namespace verdure
