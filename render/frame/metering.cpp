#include "render/frame/metering.hpp"

#include "render/core/image.hpp"
#include "render/core/statistics.hpp"
#include "render/view/panorama.hpp"

namespace verdure {
namespace {

constexpr double kMeterPixels = 88;
/// The film shows this much exposed light as a middle tone.
constexpr double kMiddleTone = 0.205;
/// The brightest part of a picture, but for its highlights, may be this far exposed before the meter holds
/// back.
constexpr double kBrightTone = 1.55;
constexpr double kBrightQuantile = 0.9;
/// A meter that went the whole way would make a dark wood as bright as a meadow, and snow and fog grey.
constexpr double kAdaptationUp = 0.8;
constexpr double kAdaptationDown = 0.35;
constexpr double kMostStopsDown = 2;
constexpr double kMostStopsShort = 0.9;
/// A wood on a slope in shadow is seven stops darker than a meadow in the sun, and is still photographed.
constexpr double kMostStopsUp = 7.5;
constexpr double kMostStopsUpNearSunset = 5.5;
/// This brings the 10th and 90th percentiles of sunny interiors to those of photographs.
constexpr double kMostCompression = 0.24;
/// Anything darker is outer space.
constexpr float kDarkestTone = 1e-4F;

/// The mean is geometric, so that a bright sky does not leave the land under it dark.
double typicalTone(const std::vector<float>& tones) {
    double sum = 0;
    for (const float tone : tones) sum += std::log(tone);
    return std::exp(sum / static_cast<double>(tones.size()));
}

/// The meter stops opening up as the sun sets, so that dusk and night look like dusk and night.
double mostStopsUp(const View& view) {
    const double degrees = view.sun.elevationDegrees;
    const double byDay = glm::mix(kMostStopsUpNearSunset, kMostStopsUp, glm::smoothstep(7.0, 15.0, degrees));
    return (view.isAloft() ? 1 : byDay) * glm::smoothstep(-7.0, 7.0, degrees);
}

Camera meterCameraOf(const Camera& camera) {
    const double scale = kMeterPixels / std::max(camera.sizePixels.x, camera.sizePixels.y);
    Camera meter = camera;
    meter.pixelScale *= scale;
    meter.sizePixels = glm::max(ivec2(glm::round(scale * dvec2(camera.sizePixels))), 1);
    meter.principalPoint = camera.principalPoint / dvec2(camera.sizePixels) * dvec2(meter.sizePixels);
    return meter;
}

}  // namespace

std::vector<Camera> meterCamerasOf(const View& view) {
    if (!view.meters) return {};
    if (!view.panorama) return {meterCameraOf(view.camera)};
    // A wide picture gets more pixels than a plain view, since a coarser one would lose the trees' shade.
    constexpr double kWidestRadians = 3;
    const dvec2 field = view.panorama->fieldRadians;
    return facesOf(*view.panorama, view.camera,
                   kMeterPixels / std::min(std::max(field.x, field.y), kWidestRadians), 0);
}

double meteredStops(std::span<const vec4> sums, float fixedExposure, const View& view) {
    std::vector<float> tones;
    for (const vec4& sum : sums) {
        const float tone = fixedExposure * luminance(vec3(sum)) / std::max(sum.a, 1e-3F);
        if (sum.a >= 0.5F && tone > kDarkestTone) tones.push_back(tone);
    }
    if (tones.empty()) return 0;
    const double wanted = std::log2(kMiddleTone / typicalTone(tones));
    const double forMiddle =
        std::max(wanted * (wanted > 0 ? kAdaptationUp : kAdaptationDown), wanted - kMostStopsShort);
    const double forBright = std::log2(kBrightTone / quantileOf(tones, kBrightQuantile));
    // Where the two disagree, the camera gives up some of each.
    const double stops = std::min(forMiddle, glm::mix(forMiddle, forBright, 0.6));
    return std::round(100 * std::clamp(stops, -kMostStopsDown, mostStopsUp(view))) / 100;
}

float rangeCompression(const View& view, float underCanopy, double stops) {
    const double sunny = (1 - glm::smoothstep(0.4, 0.95, view.weather.cloudCover)) *
                         glm::smoothstep(0.0, 10.0, view.sun.elevationDegrees);
    return static_cast<float>(kMostCompression * sunny * saturate(underCanopy / 0.4F) *
                              saturate((stops - 1) / 1.5));
}

}  // namespace verdure
