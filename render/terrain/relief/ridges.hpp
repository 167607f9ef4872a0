#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "render/scene/scene_file.hpp"

namespace verdure {

/// Procedural mountains, in metres, without detail finer than `spacingMetres`.
std::vector<float> ridgeHeights(const NoiseElevation& shape, uint32_t seed, std::span<const dvec2> points,
                                double spacingMetres);
/// Each point has a shape of its own, but all share the first one's wavelength.
std::vector<float> ridgeHeights(std::span<const NoiseElevation> shapes, uint32_t seed,
                                std::span<const dvec3> onGlobe, double spacingMetres);

/// The mean and deviation of ridgeHeights, as shares of the way from its low to its high.
constexpr float kReliefMean = 0.33F;
constexpr float kReliefDeviation = 0.2F;

}  // namespace verdure
