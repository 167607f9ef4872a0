#include "render/terrain/hummocks.hpp"

#include "render/core/hash.hpp"
#include "render/core/noise.hpp"
#include "render/scene/land/land_cover.hpp"
#include "render/terrain/land_noise.hpp"

namespace verdure {
namespace {

constexpr double kLongestMetres = 11;
constexpr double kLongestOnNoiseMetres = 5;
constexpr double kShortestMetres = 0.9;
/// Of an octave's wavelength, on gentle ground. Rough ground has up to 1 + kRoughening times as much.
constexpr float kHeightPerWavelength = 0.026F;
constexpr float kRoughening = 2;
/// Smooth and lumpy ground alternate.
constexpr double kPatchMetres = 47;
constexpr float kPatchiness = 1;

/// As complex numbers. A factor with whole parts turns and scales, and takes whole points to whole points.
dvec2 times(dvec2 point, dvec2 factor) {
    return {point.x * factor.x - point.y * factor.y, point.x * factor.y + point.y * factor.x};
}

/// Gradient noise is 0 at whole points, and so is this sum.
std::vector<float> octaves(std::vector<dvec2> points, double wavelengthMetres, double spacingMetres,
                           uint32_t seed) {
    constexpr dvec2 kNext(2, 1);
    std::vector<float> sums(points.size());
    float amplitude = kHeightPerWavelength * static_cast<float>(wavelengthMetres);
    while (wavelengthMetres > std::max(kShortestMetres, spacingMetres)) {
        addPerlin(points, seed++, amplitude * octaveWeight(wavelengthMetres, spacingMetres), sums);
        for (dvec2& point : points) point = times(point, kNext);
        wavelengthMetres /= glm::length(kNext);
        amplitude *= 0.55F;
    }
    return sums;
}

struct Patch {
    double wavelengthMetres = 0;
    std::vector<dvec2> points;  ///< In wavelengths.
    std::vector<float> roughness;
};

Patch onRaster(const GroundRaster& dem, std::span<const dvec2> points, double spacingMetres) {
    const double across = std::max(std::ceil(0.9 * dem.cellMetres() / kLongestMetres), 2.0);
    const dvec2 perCell(across, std::round(0.4 * across));
    Patch patch{dem.cellMetres() / glm::length(perCell)};
    if (patch.wavelengthMetres <= std::max(kShortestMetres, spacingMetres)) return patch;
    patch.points = dem.pixelsOf(points, spacingMetres);
    for (dvec2& point : patch.points) point = times(point - 0.5, perCell);
    patch.roughness = dem.slopes(points, spacingMetres);
    for (float& value : patch.roughness) value = glm::smoothstep(0.25F, 0.9F, value);
    return patch;
}

/// Its slope would cost two more evaluations, but its valley floors are gentle, and it steepens with height.
Patch onNoise(const NoiseElevation& shape, std::span<const dvec2> points, std::span<const float> heights,
              double spacingMetres) {
    Patch patch{kLongestOnNoiseMetres};
    if (patch.wavelengthMetres <= spacingMetres || shape.highMetres == shape.lowMetres) return patch;
    for (size_t index = 0; index < points.size(); ++index) {
        patch.points.push_back(times(points[index] / kLongestOnNoiseMetres, {0.8, 0.6}));
        patch.roughness.push_back(static_cast<float>(
            glm::smoothstep(0.02, 0.2, (heights[index] - shape.lowMetres) / shape.wavelengthMetres)));
    }
    return patch;
}

std::vector<float> patchinessAt(std::vector<dvec2> points, uint32_t seed) {
    for (dvec2& point : points) point /= kPatchMetres;
    std::vector<float> factors(points.size(), 1);
    addPerlin(points, seed, kPatchiness, factors);
    return factors;
}

std::vector<float> onPlanet(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    constexpr float kDeviationMetres = 0.09F;
    if (spacingMetres >= kLongestMetres) return {};
    const uint32_t seed = hashOf(scene.file.seed, 0xb0b5);
    std::vector<float> metres = landNoise(scene, points, seed, {kLongestMetres, 4, 0.55F}, spacingMetres);
    for (float& height : metres) height *= kDeviationMetres;
    return metres;
}

}  // namespace

std::vector<float> hummocks(const Scene& scene, std::span<const dvec2> points, std::span<const float> heights,
                            double spacingMetres) {
    if (scene.planet) return onPlanet(scene, points, spacingMetres);
    Patch patch;
    if (scene.elevation) patch = onRaster(*scene.elevation, points, spacingMetres);
    if (const auto* shape = std::get_if<NoiseElevation>(&scene.file.elevation))
        patch = onNoise(*shape, points, heights, spacingMetres);
    if (patch.points.empty()) return {};
    if (scene.landCover) {
        std::ranges::transform(patch.roughness, scene.landCover->classes.stoninessAt(points, spacingMetres),
                               patch.roughness.begin(),
                               [](float steep, float stony) { return std::max(steep, 0.8F * stony); });
    }
    const uint32_t seed = hashOf(scene.file.seed, 0xb0b5);
    const std::vector<float> patchiness = patchinessAt({points.begin(), points.end()}, seed - 1);
    std::vector<float> metres = octaves(std::move(patch.points), patch.wavelengthMetres, spacingMetres, seed);
    for (size_t index = 0; index < metres.size(); ++index)
        metres[index] *= patchiness[index] * (1 + kRoughening * patch.roughness[index]);
    return metres;
}

}  // namespace verdure
