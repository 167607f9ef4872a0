#include "render/terrain/relief/hummocks.hpp"

#include "render/core/hash.hpp"
#include "render/core/noise.hpp"
#include "render/scene/land/land_cover.hpp"

namespace verdure {
namespace {

/// Of an octave's wavelength, on gentle ground. Rough ground has up to 1 + kRoughening times as much.
constexpr float kHeightPerWavelength = 0.026F;
constexpr float kRoughening = 2;
/// Smooth and lumpy ground alternate.
constexpr double kPatchMetres = 47;
constexpr float kPatchiness = 1;

/// Gradient noise is 0 at whole points, and so is this sum.
std::vector<float> octaves(std::vector<dvec2> points, double wavelengthMetres, double spacingMetres,
                           uint32_t seed) {
    constexpr dvec2 kNext(2, 1);
    std::vector<float> sums(points.size());
    float amplitude = kHeightPerWavelength * static_cast<float>(wavelengthMetres);
    while (wavelengthMetres > std::max(kShortestHummockMetres, spacingMetres)) {
        addPerlin(points, seed++, amplitude * octaveWeight(wavelengthMetres, spacingMetres), sums);
        for (dvec2& point : points) point = times(point, kNext);
        wavelengthMetres /= glm::length(kNext);
        amplitude *= 0.55F;
    }
    return sums;
}

std::vector<float> patchinessAt(std::vector<dvec2> points, uint32_t seed) {
    for (dvec2& point : points) point /= kPatchMetres;
    std::vector<float> factors(points.size(), 1);
    addPerlin(points, seed, kPatchiness, factors);
    return factors;
}

}  // namespace

Hummocks::Hummocks(const Scene& scene) : seed_(hummockSeedOf(scene)), landCover_(scene.landCover) {}

std::vector<float> Hummocks::at(std::span<const dvec2> points, double spacingMetres,
                                HummockSites sites) const {
    std::vector<float>& roughness = sites.steepness;
    if (landCover_) {
        std::ranges::transform(roughness, landCover_->classes.stoninessAt(points, spacingMetres),
                               roughness.begin(),
                               [](float steep, float stony) { return std::max(steep, 0.8F * stony); });
    }
    const std::vector<float> patchiness = patchinessAt({points.begin(), points.end()}, seed_ - 1);
    std::vector<float> metres =
        octaves(std::move(sites.inWavelengths), sites.wavelengthMetres, spacingMetres, seed_);
    for (size_t index = 0; index < metres.size(); ++index)
        metres[index] *= patchiness[index] * (1 + kRoughening * roughness[index]);
    return metres;
}

uint32_t hummockSeedOf(const Scene& scene) {
    return hashOf(scene.file.seed, 0xb0b5);
}

float unseenMetresOf(const HeightStatistics& land, float slope, double spacingMetres) {
    constexpr float kHighestHummockMetres = 3.7F;
    return std::min(slope * static_cast<float>(spacingMetres),
                    1.5F * (land.high - land.low) + kHighestHummockMetres);
}

}  // namespace verdure
