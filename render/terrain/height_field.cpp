#include "render/terrain/height_field.hpp"

#include "render/terrain/hummocks.hpp"
#include "render/terrain/planet_field.hpp"
#include "render/terrain/relief.hpp"
#include "render/terrain/water_field.hpp"

namespace verdure {
namespace {

/// Hills about zero, as high as the data's and about as steep as such hills are.
NoiseElevation sceneryShape(const RasterSurvey& survey) {
    const double range = std::min(survey.deviation / kReliefDeviation, survey.high - survey.low);
    return {.lowMetres = -kReliefMean * range,
            .highMetres = (1 - kReliefMean) * range,
            .wavelengthMetres = 1500 + 2.6 * range,
            .ridges = saturate(range / 900)};
}

void addScenery(const Scene& scene, std::span<const dvec2> points, double spacingMetres,
                std::vector<float>& heights) {
    const NoiseElevation shape = sceneryShape(scene.elevation->survey());
    const std::vector<float> outside = scene.elevation->metresOutside(points, spacingMetres);
    const auto riseMetres = static_cast<float>(0.4 * shape.wavelengthMetres);
    std::vector<dvec2> beyond;
    for (size_t index = 0; index < points.size(); ++index) {
        if (outside[index] > 0) beyond.push_back(points[index]);
    }
    const std::vector<float> hills = noiseRelief(shape, scene.file.seed, beyond, spacingMetres);
    for (size_t index = 0, next = 0; index < points.size(); ++index) {
        if (outside[index] > 0)
            heights[index] += (1 - square(1 - saturate(outside[index] / riseMetres))) * hills[next++];
    }
}

}  // namespace

std::vector<float> landHeights(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    if (scene.planet) return planetHeights(scene, points, spacingMetres);
    if (scene.elevation) {
        std::vector<float> heights = scene.elevation->smooth(points, spacingMetres);
        if (scene.file.scenery) addScenery(scene, points, spacingMetres, heights);
        return heights;
    }
    if (const auto* shape = std::get_if<NoiseElevation>(&scene.file.elevation))
        return noiseRelief(*shape, scene.file.seed, points, spacingMetres);
    return std::vector<float>(points.size(), heightStatistics(scene).mean);
}

std::vector<float> groundHeights(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    std::vector<float> heights = landHeights(scene, points, spacingMetres);
    const std::vector<float> relief = hummocks(scene, points, heights, spacingMetres);
    const std::vector<float> freedom = flood(scene, points, spacingMetres, heights);
    for (size_t index = 0; index < relief.size(); ++index)
        heights[index] += relief[index] * (freedom.empty() ? 1 : freedom[index]);
    return heights;
}

double groundHeight(const Scene& scene, dvec2 point) {
    return groundHeights(scene, {&point, 1}, 0).front();
}

std::vector<float> metresOutsideData(const Scene& scene, std::span<const dvec2> points,
                                     double spacingMetres) {
    if (const GroundRaster* layer = scene.firstLayer()) return layer->metresOutside(points, spacingMetres);
    const dvec2 half(scene.file.sizeMetres / 2);
    const Box2 box = scene.inventory || scene.clumps ? scene.boundsGround : Box2{-half, half};
    std::vector<float> metres(points.size());
    std::transform(points.begin(), points.end(), metres.begin(), [&](dvec2 point) {
        const dvec2 beyond = glm::max(box.min - point, point - box.max);
        return static_cast<float>(std::max(beyond.x, beyond.y));
    });
    return metres;
}

std::vector<float> metresOutsideClasses(const Scene& scene, std::span<const dvec2> points,
                                        double spacingMetres) {
    std::vector<float> metres = scene.classes->metresOutside(points, spacingMetres);
    if (scene.firstLayer() == scene.classes.get()) return metres;
    std::ranges::transform(metres, metresOutsideData(scene, points, spacingMetres), metres.begin(),
                           std::ranges::max);
    return metres;
}

HeightStatistics heightStatistics(const Scene& scene) {
    if (scene.planet) {
        // Its sea floor does not count. The mean and the deviation are round figures for the Earth's land.
        return {0, (scene.elevation ? std::max(scene.elevation->survey().high, 0.0F) : 0) + kMostReliefMetres,
                400, 800};
    }
    if (scene.elevation) {
        const RasterSurvey& survey = scene.elevation->survey();
        return {survey.low, survey.high, survey.mean, survey.deviation};
    }
    if (const auto* shape = std::get_if<NoiseElevation>(&scene.file.elevation)) {
        const auto low = static_cast<float>(shape->lowMetres);
        const auto high = static_cast<float>(shape->highMetres);
        return {low, high, glm::mix(low, high, kReliefMean), (high - low) * kReliefDeviation};
    }
    const auto level = static_cast<float>(std::get<LevelElevation>(scene.file.elevation).metres);
    return {level, level, level, 0};
}

HeightStatistics heightsAround(const Scene& scene, dvec2 point) {
    constexpr double kAroundMetres = 40e3;
    if (!scene.planet) return heightStatistics(scene);
    const float mean = std::max(landHeights(scene, {&point, 1}, kAroundMetres).front(), 0.0F);
    const float relief = regionAt(scene, point).reliefMetres;
    return {0, mean + relief, mean, kReliefDeviation * relief};
}

}  // namespace verdure
