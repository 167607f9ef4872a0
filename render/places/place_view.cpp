#include "render/places/place_view.hpp"

#include "render/scene/coordinates.hpp"
#include "render/terrain/height_field.hpp"
#include "render/view/scouting.hpp"

namespace verdure {
namespace {

/// From the point to the eye, on the map. At this distance single trees can still be told apart.
constexpr double kAcrossMetres = 600;
constexpr double kUsualDownDegrees = 12;
constexpr double kSteepestDownDegrees = 50;
/// The point may lie this share of the way from the middle of the picture to its bottom edge.
constexpr double kMostDropShare = 0.7;

/// In a valley the eye is high, so only a wider lens shows both the point and the skyline.
double fovDegreesFor(double sightDegrees) {
    constexpr double kSkylineDegrees = 12;
    return std::clamp(std::round(2 * (sightDegrees + kSkylineDegrees) / (1 + kMostDropShare)), 45.0, 66.0);
}

double tangentOf(double degrees) {
    return std::tan(glm::radians(degrees));
}

/// The least angle above the level at which a line from the point clears the ground on every side.
double clearDegrees(const Scene& scene, dvec2 point) {
    constexpr double kOverTreesMetres = 70;  // At the eye; the line comes down to the ground at the point.
    std::vector<dvec2> around;
    for (int heading = 0; heading < 360; heading += 10) {
        for (const double share : {0.4, 0.6, 0.8, 1.0})
            around.push_back(point + share * kAcrossMetres * alongBearing({0, 1}, heading));
    }
    const std::vector<float> heights = groundHeights(scene, around, kAcrossMetres / 20);
    const double ownMetres = groundHeight(scene, point);
    double slope = 0;
    for (size_t index = 0; index < around.size(); ++index)
        slope = std::max(slope, (heights[index] - ownMetres) / glm::distance(around[index], point));
    return glm::degrees(std::atan(slope + kOverTreesMetres / kAcrossMetres));
}

}  // namespace

Request placeView(const Scene& scene, dvec2 lonLat) {
    const dvec2 point = (*scene.groundFromCrs)(lonLat);
    const double sightDegrees =
        std::clamp(clearDegrees(scene, point), kUsualDownDegrees, kSteepestDownDegrees);
    const double fovDegrees = fovDegreesFor(sightDegrees);
    const double downDegrees =
        std::round(std::max(sightDegrees - kMostDropShare * fovDegrees / 2, kUsualDownDegrees));
    const double eyeMetres = kAcrossMetres * tangentOf(sightDegrees);
    const double targetMetres = std::max(0.0, std::round(eyeMetres - kAcrossMetres * tangentOf(downDegrees)));
    return {
        .target = Position{lonLat, targetMetres},
        .headingDegrees = scoutHeading(scene, {point, groundHeight(scene, point) + eyeMetres}, kAcrossMetres),
        .pitchDegrees = -downDegrees,
        .distanceMetres = std::round(kAcrossMetres / std::cos(glm::radians(downDegrees))),
        .fovDegrees = fovDegrees};
}

}  // namespace verdure
