#include "render/view/pose.hpp"

#include <fmt/core.h>

#include "render/request/values.hpp"
#include "render/scene/coordinates.hpp"
#include "render/terrain/height_field.hpp"
#include "render/view/lens.hpp"
#include "shaders/shared.h"

namespace verdure {
namespace {

constexpr double kEyeHeightMetres = 1.7;
constexpr double kApartMetres = 0.001;
constexpr double kTreeTopsMetres = 40;
constexpr double kOrbitMetres = 600;
constexpr double kOrbitPitchDegrees = -30;

/// A point of the ground space, and metres above the sea.
dvec3 placeOf(const Scene& scene, const Position& position, std::optional<Datum> datum,
              double defaultHeightMetres, const std::string& parameter) {
    const dvec2 ground = Coordinates(scene, position.crs).locate(position.at, parameter);
    const double base = datum == Datum::Sea ? 0 : groundHeight(scene, ground);
    return {ground, base + position.heightMetres.value_or(defaultHeightMetres)};
}

double clearanceMetres(const Scene& scene, const dvec3& place) {
    return place.z - groundHeight(scene, dvec2(place));
}

/// Of the corners, edges and middle of what a camera sees at a depth.
double leastClearanceMetres(const Scene& scene, const Surface& surface, const Camera& camera,
                            double depthMetres) {
    double least = std::numeric_limits<double>::max();
    for (int point = 0; point < 9; ++point) {
        const dvec2 pixel = dvec2(ivec2(point % 3, point / 3) * camera.sizePixels) / 2.0;
        least =
            std::min(least, clearanceMetres(scene, surface.groundOf(camera.unproject(pixel, depthMetres))));
    }
    return least;
}

/// Nothing is drawn before the near plane, so where that dips into the ground the camera would see through
/// it.
PlacedCamera withNearPlaneClear(const Scene& scene, PlacedCamera placed) {
    constexpr double kMarginMetres = 0.02;  // The drawn mesh is not exactly the height function.
    constexpr double kSafeMetres = 2;
    Camera& camera = placed.camera;
    if (camera.orthographic || clearanceMetres(scene, placed.surface->groundOf(camera.eye)) > kSafeMetres)
        return placed;
    const double clearance = std::min(leastClearanceMetres(scene, *placed.surface, camera, gpu::kNearMetres),
                                      clearanceMetres(scene, placed.surface->groundOf(camera.eye)));
    camera.eye.z += std::max(kMarginMetres - clearance, 0.0);
    return placed;
}

dvec3 eyeOf(const Scene& scene, const Position& position, std::optional<Datum> datum) {
    const dvec3 eye = placeOf(scene, position, datum, kEyeHeightMetres, "eye");
    if (const double depth = -clearanceMetres(scene, eye); depth > 0) {
        Argument{"eye"}.fail(fmt::format(
            "it is {:.1f} m under the ground, which is {:.1f} m above the sea there", depth, eye.z + depth));
    }
    return eye;
}

bool isMap(const Request& request, double pitchDegrees) {
    return request.projection == Projection::Orthographic && pitchDegrees == -90;
}

/// An upward fisheye has its heading at the top, like a chart of the stars. A camera that is only tipped back
/// would have it at the bottom.
bool isSkyChart(const Request& request, double pitchDegrees) {
    return request.projection == Projection::Fisheye && pitchDegrees == 90;
}

/// A map of a local scene stays flat, so that it can be georeferenced.
std::shared_ptr<const Surface> surfaceFor(const Scene& scene, const Request& request, dvec2 summit) {
    if (!scene.file.curved || (!scene.planet && isMap(request, request.pitchDegrees.value_or(0))))
        return std::make_shared<FlatSurface>();
    return std::make_shared<SphereSurface>(scene.ground, summit);
}

/// Where a camera looks, and how far.
struct Sight {
    dvec2 ahead;
    double pitchDegrees;
    double distanceMetres;
};

Sight sightBetween(const dvec3& eye, const dvec3& target, dvec2 north) {
    const dvec3 offset = target - eye;
    if (glm::length(offset) < kApartMetres) Argument{"target"}.fail("it is the same point as the eye");
    const double across = glm::length(dvec2(offset));
    if (across < kApartMetres) return {north, std::copysign(90, offset.z), glm::length(offset)};
    return {dvec2(offset) / across, glm::degrees(std::atan2(offset.z, across)), glm::length(offset)};
}

/// Places a camera in a world that is level at its pivot: the point that its angles are measured at.
class Poser {
public:
    Poser(const Scene& scene, const Request& request, const dvec3& pivot)
        : scene_(scene),
          request_(request),
          pivot_(pivot),
          surface_(surfaceFor(scene, request, pivot)),
          north_(inWorld(*surface_, pivot, scene.ground->trueNorthAt(pivot))) {}

    Sight level() const { return {north_, 0, std::max(clearanceMetres(scene_, pivot_), kEyeHeightMetres)}; }
    Sight usualOrbit() const { return {north_, kOrbitPitchDegrees, kOrbitMetres}; }
    Sight between(const dvec3& eye, const dvec3& target) const {
        return sightBetween(worldOf(eye), worldOf(target), north_);
    }

    /// The pivot is the eye.
    PlacedCamera look(const Sight& sight, dvec2 focus) const {
        Camera camera = cameraAlong(turned(sight));
        camera.eye = worldOf(pivot_);
        return {surface_, camera, focus};
    }

    /// The pivot is the target.
    PlacedCamera orbit(Sight sight, BuriedEye buried, double turnDegrees) const {
        sight = turned(sight);
        sight.ahead = alongBearing(sight.ahead, turnDegrees);
        Camera camera = orbiting(sight);
        const double treeTopsMetres = std::min(kTreeTopsMetres, sight.distanceMetres / 10);
        const bool rises = buried == BuriedEye::Rise && !camera.orthographic && clearanceOf(camera) < 0;
        while (rises && sight.pitchDegrees > -90 && clearanceOf(camera) < treeTopsMetres) {
            sight.pitchDegrees = std::max(sight.pitchDegrees - 1, -90.0);
            camera = orbiting(sight);
        }
        refuseIfBuried(camera);
        PlacedCamera placed = underEye(camera);
        if (camera.orthographic && !request_.distanceMetres) {
            // It keeps the air that it would have if it looked straight down, or that of its own width.
            const double metres = glm::distance(camera.eye, worldOf(pivot_));
            const double withAir =
                std::max(-camera.forward.z * metres, camera.sizePixels.x / camera.pixelScale);
            placed.airlessMetres = std::max(metres - withAir, 0.0);
        }
        return placed;
    }

private:
    dvec3 worldOf(const dvec3& place) const { return surface_->worldOf(place, place.z); }
    double clearanceOf(const Camera& camera) const {
        return clearanceMetres(scene_, surface_->groundOf(camera.eye));
    }

    /// A sight with the request's own angles and distance in place of its defaults.
    Sight turned(Sight sight) const {
        sight.pitchDegrees = request_.pitchDegrees.value_or(sight.pitchDegrees);
        sight.distanceMetres = request_.distanceMetres.value_or(sight.distanceMetres);
        if (request_.headingDegrees) {
            sight.ahead = alongBearing(north_, *request_.headingDegrees);
        } else if (isSkyChart(request_, sight.pitchDegrees)) {
            sight.ahead = north_;
        } else if (isMap(request_, sight.pitchDegrees)) {
            sight.ahead =
                inWorld(*surface_, pivot_, Coordinates(scene_, request_.crs.value_or("")).gridNorth(pivot_));
        }
        return sight;
    }

    Camera cameraAlong(const Sight& sight) const {
        Camera camera = cameraWithLens(request_, sight.distanceMetres);
        aim(camera, isSkyChart(request_, sight.pitchDegrees) ? -sight.ahead : sight.ahead, sight.pitchDegrees,
            request_.rollDegrees.value_or(0));
        return camera;
    }

    /// How far back an orthographic camera must stand for its lowest corner to clear everything.
    double pulledBackMetres(const Camera& camera) const {
        constexpr double kShallowestSine = 0.1;
        const dvec2 halfMetres = dvec2(camera.sizePixels) / (2 * camera.pixelScale);
        const double drop = glm::dot(halfMetres, glm::abs(dvec2(camera.right.z, camera.up.z)));
        // The more of a planet is in sight, the higher its mountains may be.
        const double far =
            scene_.planet ? std::min(0.2 * glm::length(halfMetres), double{kElevationRange.high}) : 0;
        const double climb = std::max(clearAltitudeMetres(scene_, pivot_) + far - pivot_.z, 1.0) + drop;
        if (-camera.forward.z >= kShallowestSine) return climb / -camera.forward.z;
        return nearestClearMetres(camera, climb / kShallowestSine);
    }

    /// A nearly level camera would need miles to clear everything, and they would be full of haze and hills.
    /// So it stops once it is over the trees. If it never is, it stays near, and shows the ground in section.
    double nearestClearMetres(Camera camera, double farthestMetres) const {
        const double nearestMetres = std::max(camera.sizePixels.x / camera.pixelScale, kTreeTopsMetres);
        for (int step = 0; step < 64; ++step) {
            const double metres = nearestMetres * std::exp2(step / 4.0);
            if (metres > farthestMetres) break;
            camera.eye = worldOf(pivot_) - camera.forward * metres;
            if (leastClearanceMetres(scene_, *surface_, camera, 0) > kTreeTopsMetres) return metres;
        }
        return nearestMetres;
    }

    Camera orbiting(const Sight& sight) const {
        Camera camera = cameraAlong(sight);
        const bool pullBack = camera.orthographic && !request_.distanceMetres;
        camera.eye =
            worldOf(pivot_) - camera.forward * (pullBack ? pulledBackMetres(camera) : sight.distanceMetres);
        return camera;
    }

    /// An orthographic camera may cut through hills, but not through a globe.
    void refuseIfBuried(const Camera& camera) const {
        if (camera.orthographic && surface_->curvature() == 0) return;
        const double depth = -clearanceOf(camera);
        if (depth <= (camera.orthographic ? kElevationRange.high : 0)) return;
        Argument{"pitch"}.fail(fmt::format(
            "the eye would be {:.1f} m under the ground; look down more steeply, turn, or raise the target",
            depth));
    }

    /// The same camera, in the world that is level under it.
    PlacedCamera underEye(Camera camera) const {
        const dvec3 place = surface_->groundOf(camera.eye);
        if (surface_->curvature() == 0 ||
            glm::distance(dvec2(camera.eye), dvec2(worldOf(pivot_))) < kApartMetres)
            return {surface_, camera, pivot_};
        const std::shared_ptr<const Surface> level = surfaceFor(scene_, request_, place);
        const dmat3 turn = level->frameAt(place) * glm::transpose(surface_->frameAt(place));
        camera.eye = level->worldOf(place, place.z);
        for (dvec3* axis : {&camera.right, &camera.up, &camera.forward}) *axis = turn * *axis;
        return {level, camera, pivot_};
    }

    const Scene& scene_;
    const Request& request_;
    dvec3 pivot_;
    std::shared_ptr<const Surface> surface_;
    dvec2 north_;
};

PlacedCamera cameraAsAsked(const Scene& scene, const Request& request, BuriedEye buried, double turnDegrees) {
    std::optional<dvec3> eye;
    if (request.eye) eye = eyeOf(scene, *request.eye, request.eyeAbove);
    if (!request.target) {
        if (request.distanceMetres)
            Argument{"distance"}.fail("it is measured from a target, and there is none");
        if (turnDegrees != 0) Argument{"orbit"}.fail("it goes round a target, and there is none; give one");
        const Poser poser(scene, request, eye.value());
        return poser.look(poser.level(), *eye);
    }
    const dvec3 target = placeOf(scene, *request.target, request.targetAbove, 0, "target");
    if (eye && !request.distanceMetres && turnDegrees == 0) {
        const Poser poser(scene, request, *eye);
        return poser.look(poser.between(*eye, target), target);
    }
    const Poser poser(scene, request, target);
    return poser.orbit(eye ? poser.between(*eye, target) : poser.usualOrbit(), buried, turnDegrees);
}

}  // namespace

PlacedCamera placeCamera(const Scene& scene, const Request& request, BuriedEye buried, double turnDegrees) {
    return withNearPlaneClear(scene, cameraAsAsked(scene, request, buried, turnDegrees));
}

double clearAltitudeMetres(const Scene& scene, dvec2 ground) {
    return scene.relief->statisticsAround(ground).high + 500.0;
}

}  // namespace verdure
