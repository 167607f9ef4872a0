#include "render/view/scouting.hpp"

#include <array>

#include "render/geo/globe.hpp"
#include "render/grass/clump_list.hpp"
#include "render/scene/coordinates.hpp"
#include "render/scene/land/grass_map.hpp"
#include "render/scene/land/land_cover.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/land_field.hpp"
#include "render/view/scene_subject.hpp"
#include "render/view/unaimed_view.hpp"

namespace verdure {
namespace {

constexpr double kPitchDegrees = -13;
constexpr double kLowestDegrees = kPitchDegrees - 22.5;  // The bottom edge, with the default lens.
constexpr double kSkylineDegrees = 3;
constexpr int kSamplesPerRay = 28;

struct Candidate {
    dvec2 target;
    double headingDegrees;
    double distanceMetres;
};

/// What each point is worth in a picture: nothing beyond the data, and most under trees. Water near a shore
/// is worth as much as the densest woods, and open water little.
std::vector<float> appealOf(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    constexpr float kOpenWaterDepthMetres = 14;  // A bed shelves to this in 120 m.
    std::vector<float> woods(points.size(), 1);
    if (scene.landCover) {
        std::ranges::transform(scene.landCover->classes.traitsAt(points, spacingMetres), woods.begin(),
                               &ClassTraits::trees);
    } else if (scene.cover) {
        const float densest = std::max(scene.cover->summary().high, 0.01F);
        std::ranges::transform(
            scene.cover->linear(points, spacingMetres), woods.begin(),
            [&](const GroundRaster::LinearSample& cover) { return cover.value / densest; });
    }
    const std::vector<float> depths = waterDepths(scene, points, spacingMetres);
    std::vector<float> appeal = coveredByAll(scene, points, spacingMetres);
    for (size_t index = 0; index < points.size(); ++index) {
        if (depths[index] > 0) woods[index] = depths[index] < kOpenWaterDepthMetres ? 1 : 0;
        appeal[index] *= 0.3F + 0.7F * woods[index];
    }
    return appeal;
}

/// Scores one column of the picture, by walking out from the eye and keeping the horizon so far.
double columnScore(const Scene& scene, const dvec3& eye, dvec2 along, double distanceMetres) {
    std::array<dvec2, kSamplesPerRay> points{};
    double reachMetres = 0.1 * distanceMetres;
    for (dvec2& point : points) point = dvec2(eye) + along * (reachMetres *= 1.18);
    const double spacingMetres = distanceMetres / 20;
    const std::vector<float> heights = groundHeights(scene, points, spacingMetres);
    const std::vector<float> appeal = appealOf(scene, points, spacingMetres);

    double horizon = kLowestDegrees;
    double score = 0;
    for (size_t index = 0; index < points.size(); ++index) {
        const double range = glm::distance(points[index], dvec2(eye));
        const double angle = glm::degrees(std::atan2(heights[index] - eye.z, range));
        if (angle <= horizon) continue;
        const double roominess = saturate(range / (0.5 * distanceMetres));  // A near slope is a wall.
        score += (std::min(angle, kSkylineDegrees) - std::min(horizon, kSkylineDegrees)) * appeal[index] *
                 roominess;
        horizon = angle;
    }
    return (score - 1.5 * std::abs(horizon - kSkylineDegrees)) / (kSkylineDegrees - kLowestDegrees);
}

double pictureScore(const Scene& scene, const dvec3& eye, double headingDegrees, double distanceMetres,
                    double sunAzimuthDegrees) {
    double score = 0.5 * std::abs(std::sin(glm::radians(headingDegrees - sunAzimuthDegrees)));
    for (const double turn : {-25.0, 0.0, 25.0})
        score += columnScore(scene, eye, alongBearing({0, 1}, headingDegrees + turn), distanceMetres);
    return score;
}

double scoreOf(const Scene& scene, const Candidate& candidate, double sunAzimuthDegrees) {
    const double pitch = glm::radians(kPitchDegrees);
    const dvec3 forward(std::cos(pitch) * alongBearing({0, 1}, candidate.headingDegrees), std::sin(pitch));
    const std::array<dvec2, 2> ends{candidate.target,
                                    candidate.target - dvec2(forward) * candidate.distanceMetres};
    const std::vector<float> heights = groundHeights(scene, ends, candidate.distanceMetres / 20);
    const dvec3 eye(ends[1], heights[0] - forward.z * candidate.distanceMetres);
    if (eye.z - heights[1] < 0.1 * candidate.distanceMetres) return -std::numeric_limits<double>::infinity();
    return pictureScore(scene, eye, candidate.headingDegrees, candidate.distanceMetres, sunAzimuthDegrees);
}

std::vector<Candidate> candidatesIn(const Box2& ground) {
    constexpr int kStepsFromCentre = 3;
    const double side = std::min(ground.size().x, ground.size().y);
    const double distanceMetres = 10 * std::round(std::clamp(0.25 * side, 150.0, 1100.0) / 10);
    std::vector<Candidate> candidates;
    for (int row = -kStepsFromCentre; row <= kStepsFromCentre; ++row) {
        for (int column = -kStepsFromCentre; column <= kStepsFromCentre; ++column) {
            const dvec2 target = ground.centre() + 0.1 * dvec2(column, row) * ground.size();
            for (int heading = 0; heading < 360; heading += 30) {
                candidates.push_back({target, static_cast<double>(heading), distanceMetres});
            }
        }
    }
    return candidates;
}

Position roundedPosition(const Scene& scene, dvec2 ground, double stepsPerMetre) {
    const double stepsPerUnit = stepsPerMetre * (scene.crs.inDegrees() ? 1e5 : 1);
    return {glm::round((*scene.crsFromGround)(ground)*stepsPerUnit) / stepsPerUnit};
}

}  // namespace

Request scoutView(const Scene& scene) {
    const double sunAzimuthDegrees = unaimedViewAt(scene, scene.file.defaults, dvec2(0)).sun.azimuthDegrees;
    const Box2 subject = subjectOfLocalScene(scene);
    const std::vector<Candidate> candidates = candidatesIn(subject);
    std::vector<double> scores(candidates.size());
    std::transform(candidates.begin(), candidates.end(), scores.begin(), [&](const Candidate& candidate) {
        const double offCentre = glm::length((candidate.target - subject.centre()) / subject.size());
        return scoreOf(scene, candidate, sunAzimuthDegrees) - 0.1 * offCentre;
    });
    const Candidate& best = candidates[std::max_element(scores.begin(), scores.end()) - scores.begin()];
    return {.target = roundedPosition(scene, best.target, 1),
            .headingDegrees = best.headingDegrees,
            .pitchDegrees = kPitchDegrees,
            .distanceMetres = best.distanceMetres};
}

double scoutHeading(const Scene& scene, const dvec3& above, double acrossMetres) {
    const double sunAzimuthDegrees = unaimedViewAt(scene, scene.file.defaults, above).sun.azimuthDegrees;
    std::map<double, int> headingsByScore;
    for (int heading = 0; heading < 360; heading += 15) {
        const dvec3 eye = above - dvec3(acrossMetres * alongBearing({0, 1}, heading), 0);
        headingsByScore.emplace(pictureScore(scene, eye, heading, acrossMetres, sunAzimuthDegrees), heading);
    }
    return headingsByScore.rbegin()->second;
}

Request meadowView(const Scene& scene) {
    constexpr double kNearestSeenMetres = 2.5;  // Of level ground, from eye height.
    const Box2 listed =
        scene.clumps ? scene.clumps->bounds().grown(kNearestSeenMetres) : Box2{dvec2(0), dvec2(0)};
    const double depthMetres =
        scene.clumps ? listed.size().y : scene.grassMap->size().y * scene.grassMap->pixelMetres();
    Position eye = roundedPosition(scene, listed.centre() - dvec2(0, 0.5 * depthMetres), 10);
    eye.heightMetres = std::max(1.7, std::round(0.3 * depthMetres) / 10);
    return {.eye = eye, .headingDegrees = 0, .pitchDegrees = kPitchDegrees};
}

dvec2 scoutLand(const Scene& scene) {
    constexpr int kStepDegrees = 15;
    constexpr int kFarthestLatitude = 45;  // Beyond it the light is poor, and much of the land is ice.
    constexpr double kCoarseMetres = 10'000;
    constexpr double kNearCosine = 0.85;
    std::vector<dvec2> places{scene.ground->centreLonLat()};
    for (int latitude = -kFarthestLatitude; latitude <= kFarthestLatitude; latitude += kStepDegrees) {
        for (int longitude = -180; longitude < 180; longitude += kStepDegrees)
            places.emplace_back(longitude, latitude);
    }
    std::vector<dvec2> points;
    points.reserve(places.size());
    for (const dvec2 place : places) points.push_back(scene.ground->groundOf(directionFromLonLat(place)));
    if (waterDepths(scene, std::span(points).first(1), 0).front() < 0) return places.front();

    const std::vector<float> depths = waterDepths(scene, points, kCoarseMetres);
    std::vector<dvec3> land;
    for (size_t index = 0; index < places.size(); ++index) {
        if (depths[index] < 0) land.push_back(directionFromLonLat(places[index]));
    }
    const auto landAround = [&](const dvec3& middle) {
        return std::ranges::count_if(
            land, [&](const dvec3& other) { return glm::dot(middle, other) > kNearCosine; });
    };
    return land.empty() ? places.front()
                        : glm::round(lonLatFromDirection(std::ranges::max(land, {}, landAround)));
}

}  // namespace verdure
