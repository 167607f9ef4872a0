#include "render/terrain/way_profile.hpp"

#include "render/core/cache.hpp"
#include "render/core/hash.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/land_field.hpp"
#include "render/terrain/river_levels.hpp"
#include "render/terrain/way_field.hpp"

namespace verdure {
namespace {

constexpr double kRoadSmoothingMetres = 36;
constexpr double kRiverSmoothingMetres = 18;
constexpr float kCausewayMetres = 1.2F;
constexpr float kWidestBankMetres = 11;

std::vector<double> distancesAlong(std::span<const dvec2> points) {
    std::vector<double> metres(points.size());
    for (size_t index = 1; index < points.size(); ++index)
        metres[index] = metres[index - 1] + glm::distance(points[index - 1], points[index]);
    return metres;
}

/// Fits a straight line to the values within `reachMetres` of each point, so that a steady grade stays as it
/// is up to the way's ends.
std::vector<float> smoothed(std::span<const float> values, std::span<const double> along,
                            double reachMetres) {
    std::vector<float> fitted(values.size());
    for (size_t index = 0, first = 0; index < values.size(); ++index) {
        while (along[index] - along[first] > reachMetres) ++first;
        dvec3 moments(0);
        dvec2 sums(0);
        for (size_t other = first; other < values.size() && along[other] - along[index] < reachMetres;
             ++other) {
            const double x = along[other] - along[index];
            const double weight = square(1 - square(x / reachMetres));
            moments += weight * dvec3(1, x, x * x);
            sums += weight * values[other] * dvec2(1, x);
        }
        moments.z += 1e-6;
        fitted[index] = static_cast<float>((moments.z * sums.x - moments.y * sums.y) /
                                           (moments.x * moments.z - square(moments.y)));
    }
    return fitted;
}

/// The ground's heights a little outside one of the way's edges.
std::vector<float> heightsBeside(const Scene& scene, const Way& way, double offsetMetres) {
    std::vector<dvec2> points(way.points.size());
    for (size_t index = 0; index < points.size(); ++index) {
        const size_t from = std::min(index, points.size() - 2);
        const dvec2 ahead = glm::normalize(way.points[from + 1] - way.points[from]);
        points[index] = way.points[index] + offsetMetres * dvec2(ahead.y, -ahead.x);
    }
    return groundHeights(scene, points, kSmoothedOverMetres);
}

std::vector<float> levelsOfRoad(const Scene& scene, const Way& way, std::span<const double> along) {
    std::vector<float> heights = groundHeights(scene, way.points, kSmoothedOverMetres);
    const std::vector<float> depths = waterDepths(scene, way.points, kSmoothedOverMetres);
    for (size_t index = 0; index < heights.size(); ++index)
        heights[index] += depths[index] > 0 ? kCausewayMetres : 0;
    return smoothed(heights, along, kRoadSmoothingMetres);
}

/// The level that a river would have if it followed the ground.
Reach reachOf(const Scene& scene, const Way& river) {
    Reach reach{&river, smoothed(groundHeights(scene, river.points, kSmoothedOverMetres),
                                 distancesAlong(river.points), kRiverSmoothingMetres)};
    const float freeboardMetres = std::min(0.5F + 0.04F * river.widthMetres, 1.5F);
    for (float& level : reach.levels) level -= freeboardMetres;
    return reach;
}

struct SystemLevels {
    std::map<uint64_t, std::vector<float>> byDigest;
    size_t points = 0;

    size_t bytes() const { return points * sizeof(float); }
};

std::vector<float> levelsOfRiver(const Scene& scene, const Way& river) {
    static Cache<std::pair<uint64_t, uint64_t>, SystemLevels> cache("river_levels");
    const std::span<const Way* const> system = scene.ways[0]->systemOf(river);
    const auto make = [&] {
        std::vector<Reach> reaches;
        for (const Way* joined : system) reaches.push_back(reachOf(scene, *joined));
        drain(reaches);
        SystemLevels levels;
        for (Reach& reach : reaches) {
            levels.points += reach.levels.size();
            levels.byDigest[reach.river->digest] = std::move(reach.levels);
        }
        return levels;
    };
    return cache.get({scene.revision, system.front()->digest}, make)->byDigest.at(river.digest);
}

WayProfile makeProfile(const Scene& scene, const Way& way) {
    const std::vector<double> along = distancesAlong(way.points);
    WayProfile profile{way.isRiver() ? levelsOfRiver(scene, way) : levelsOfRoad(scene, way, along)};
    const float offset = way.widthMetres / 2 + kShoulderMetres;
    const std::vector<float> right = heightsBeside(scene, way, offset);
    const std::vector<float> left = heightsBeside(scene, way, -offset);
    for (size_t index = 0; index < along.size(); ++index) {
        const float level = profile.levelsMetres[index];
        const float step = std::max(std::abs(right[index] - level), std::abs(left[index] - level));
        const float crossSlope = std::abs(right[index] - left[index]) / (2 * offset);
        profile.banksMetres.push_back(
            std::min(step / std::max(kCutSlope - crossSlope, 0.1F), kWidestBankMetres));
    }
    return profile;
}

}  // namespace

std::shared_ptr<const WayProfile> profileOf(const Scene& scene, const Way& way) {
    static Cache<std::pair<uint64_t, uint64_t>, WayProfile> cache("way_profiles");
    return cache.get({scene.revision, way.digest}, [&] { return makeProfile(scene, way); });
}

}  // namespace verdure
