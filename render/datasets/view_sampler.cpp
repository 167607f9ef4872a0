#include "render/datasets/view_sampler.hpp"

#include "render/core/error.hpp"
#include "render/datasets/clearance.hpp"
#include "render/request/overlay.hpp"
#include "render/scene/coordinates.hpp"
#include "render/scene/inventory.hpp"
#include "render/terrain/height_field.hpp"
#include "render/view/resolve.hpp"
#include "render/view/unaimed_view.hpp"

namespace verdure {
namespace {

constexpr double kNearMetres = 25;
constexpr double kLowestSunDegrees = 8;

double hundredths(double value) {
    return std::round(100 * value) / 100;
}

/// Of the ground and the trees near a point, above the sea.
double highestMetres(const Placement& placement, dvec2 ground) {
    double highest = groundHeight(placement.scene(), ground);
    for (const PlantStance& tree : treesNear(placement, ground, kNearMetres))
        highest = std::max<double>(highest, tree.elevationMetres + tree.size.heightMetres);
    return highest;
}

/// Raises a flight wherever it would otherwise climb or sink by more than so much in one step.
void limitClimb(std::vector<double>& altitudes, double mostMetres) {
    for (int sweep = 0; sweep < 2; ++sweep) {
        for (size_t step = 1; step < altitudes.size(); ++step)
            altitudes[step] = std::max(altitudes[step], altitudes[step - 1] - mostMetres);
        std::ranges::reverse(altitudes);
    }
}

}  // namespace

ViewSampler::ViewSampler(const Scene& scene, Request fixed, uint32_t seed)
    : scene_(scene), fixed_(std::move(fixed)), random_(seed) {}

std::vector<Request> ViewSampler::sample(ViewKind kind, size_t count) {
    constexpr int kMostTries = 3000;
    const bool isOneMoment = kind == ViewKind::Orbit || kind == ViewKind::Path;
    const uint32_t seed = 1 + random_.bits() % 1'000'000;
    const Placement placement(scene_, seed);
    bool foundTrees = false;
    for (int tries = 0; tries < kMostTries; ++tries) {
        const std::optional<Sight> tree = sight(placement);
        if (!tree) continue;
        foundTrees = true;
        Request common = conditions(/*windy=*/!isOneMoment);
        common.seed = seed;
        const bool isTooDark =
            unaimedViewAt(scene_, overlay(common, fixed_), tree->ground).sun.elevationDegrees <
            kLowestSunDegrees;
        if (isTooDark && !fixed_.time && !fixed_.sunDegrees) continue;
        std::vector<Request> views = cameras(kind, placement, *tree, count);
        for (Request& view : views) view = overlay(overlay(common, view), fixed_);
        if (std::ranges::all_of(views, [&](const Request& view) { return isUsable(placement, view); }))
            return views;
    }
    throw InputError(foundTrees
                         ? "no room was found for such a camera among the scene's trees; try another --kind"
                         : "no tree was found in the scene, so there is nothing to point a camera at");
}

/// The date gives the season, and with the hour it gives the sun.
Request ViewSampler::conditions(bool windy) {
    constexpr int kFirstDayOf2026 = 20'454;
    Request request;
    if (fixed_.projection.value_or(Projection::Perspective) == Projection::Perspective)
        request.fovDegrees = std::round(between(45, 65));
    request.time = Moment{.daysSince1970 = kFirstDayOf2026 + static_cast<int>(random_.bits() % 365),
                          .secondsOfDay = 60 * static_cast<int>(between(5 * 60, 19 * 60))};
    request.cloudCover = std::clamp(between(-0.6, 1.2), 0.0, 1.0);
    request.visibilityKilometres = std::round(std::exp2(between(3, 6.7)));
    request.windMetresPerSecond = windy ? between(0, 8) : 0;
    if (!windy) return request;
    request.windFromDegrees = std::round(between(0, 359));
    request.animationSeconds = between(0, 60);
    return request;
}

/// A list of trees may cover little of its scene, so half of the tries start from one of its trees.
std::optional<ViewSampler::Sight> ViewSampler::sight(const Placement& placement) {
    dvec2 ground = (*scene_.groundFromCrs)(
        glm::mix(scene_.bounds.min, scene_.bounds.max, dvec2{random_.unit(), random_.unit()}));
    if (scene_.inventory && !scene_.inventory->trees.all().empty() && random_.unit() < 0.5F)
        ground = scene_.inventory->trees.all()[random_.bits() % scene_.inventory->trees.all().size()].at;
    if (!isFinite(ground)) return std::nullopt;
    const std::vector<PlantStance> trees = treesNear(placement, ground, kNearMetres);
    if (trees.empty()) return std::nullopt;
    const PlantStance& tree = trees[random_.bits() % trees.size()];
    if (metresOutsideData(scene_, {&tree.ground, 1}, 0).front() > 0) return std::nullopt;
    return Sight{tree.ground, tree.elevationMetres, tree.size.heightMetres};
}

std::vector<Request> ViewSampler::cameras(ViewKind kind, const Placement& placement, const Sight& sight,
                                          size_t count) {
    if (kind == ViewKind::Orbit) return orbitCameras(sight, count);
    if (kind == ViewKind::Path) return pathCameras(placement, sight, count);
    return {kind == ViewKind::Drone ? droneCamera(placement, sight) : groundCamera(sight)};
}

/// Surveys are mostly flown looking straight down, so a third of these are.
Request ViewSampler::droneCamera(const Placement& placement, const Sight& sight) {
    const double heading = between(0, 360);
    const double pitch = std::max(between(-120, -30), -90.0);
    const double overTrees = between(15, 90);
    const dvec2 eye = stepFrom(sight.ground, heading, overTrees / std::tan(glm::radians(pitch)));
    return {.eye = positionOf(eye, highestMetres(placement, eye) - groundHeight(scene_, eye) + overTrees),
            .headingDegrees = heading,
            .pitchDegrees = pitch};
}

Request ViewSampler::groundCamera(const Sight& sight) {
    const double heading = between(0, 360);
    const dvec2 eye = stepFrom(sight.ground, heading, -between(4, 20));
    const double slope =
        std::atan2(sight.elevationMetres - groundHeight(scene_, eye), glm::distance(eye, sight.ground));
    return {.eye = positionOf(eye, between(1.3, 2)),
            .headingDegrees = heading,
            .pitchDegrees = hundredths(std::clamp(glm::degrees(slope), -45.0, 45.0) + between(-4, 12))};
}

/// A spiral gives a reconstruction several heights to see from. It turns by 15 degrees a picture or less, if
/// it can.
std::vector<Request> ViewSampler::orbitCameras(const Sight& sight, size_t count) {
    const double turns = std::clamp<size_t>(count / 24, 1, 3);
    const double firstHeading = between(0, 360);
    const double distance = std::round(std::max(sight.heightMetres, 5.0) * between(2.5, 4.5));
    std::vector<Request> views;
    for (size_t index = 0; index < count; ++index) {
        const double along = static_cast<double>(index) / static_cast<double>(count);
        views.push_back({.target = positionOf(sight.ground, sight.heightMetres / 2),
                         .headingDegrees = hundredths(glm::mod(firstHeading + 360 * turns * along, 360.0)),
                         .pitchDegrees = hundredths(glm::mix(-28.0, -55.0, along)),
                         .distanceMetres = distance});
    }
    return views;
}

/// The flight curves gently, and so stays near its first tree however long it is.
std::vector<Request> ViewSampler::pathCameras(const Placement& placement, const Sight& sight, size_t count) {
    constexpr double kStepMetres = 1.5;
    constexpr double kSteepestClimb = 0.15;
    const dvec2 extent = scene_.boundsGround.size();
    const double radiusMetres = std::clamp(0.3 * std::min(extent.x, extent.y), 20.0, 300.0);
    const double turnDegrees = glm::degrees(kStepMetres / radiusMetres) * (random_.unit() < 0.5F ? 1 : -1);
    const double overTrees = between(12, 30);
    const double pitch = between(-35, -15);
    double heading = between(0, 360);
    dvec2 eye = stepFrom(sight.ground, heading, -2 * overTrees);
    std::vector<Request> views;
    std::vector<double> altitudes;
    for (size_t index = 0; index < count; ++index) {
        views.push_back({.eye = positionOf(eye, 0),
                         .headingDegrees = hundredths(heading),
                         .pitchDegrees = pitch,
                         .eyeAbove = Datum::Sea});
        altitudes.push_back(highestMetres(placement, eye) + overTrees);
        eye = stepFrom(eye, heading, kStepMetres);
        heading = glm::mod(heading + turnDegrees, 360.0);
    }
    limitClimb(altitudes, kSteepestClimb * kStepMetres);
    for (size_t index = 0; index < count; ++index)
        views[index].eye.value().heightMetres = hundredths(altitudes[index]);
    return views;
}

bool ViewSampler::isUsable(const Placement& placement, const Request& request) const try {
    const View view = resolveView(scene_, request);
    return isClearOfPlants(placement, view.surface->groundOf(view.camera.eye));
} catch (const InputError& error) {
    // Another camera may stand above the ground and on the scene. Any other fault would only come back.
    if (error.parameter() == "eye" || error.parameter() == "target" || error.parameter() == "pitch")
        return false;
    throw;
}

Position ViewSampler::positionOf(dvec2 ground, double heightMetres) const {
    const double stepsPerUnit = scene_.crs.inDegrees() ? 1e7 : 100;
    return {glm::round(stepsPerUnit * (*scene_.crsFromGround)(ground)) / stepsPerUnit,
            hundredths(heightMetres)};
}

dvec2 ViewSampler::stepFrom(dvec2 ground, double headingDegrees, double metres) const {
    const dvec2 level = metres * alongBearing(scene_.ground->trueNorthAt(ground), headingDegrees);
    return ground + glm::inverse(scene_.ground->metresPerUnit(ground)) * level;
}

double ViewSampler::between(double low, double high) {
    return hundredths(glm::mix(low, high, double{random_.unit()}));
}

}  // namespace verdure
