#pragma once

#include <cstdint>

#include "render/scene/scene_file.hpp"

namespace verdure {

/// Procedural mountains, in metres, without detail finer than `spacingMetres`.
float noiseRelief(const NoiseElevation& shape, uint32_t seed, dvec2 point, double spacingMetres);
float noiseRelief(const NoiseElevation& shape, uint32_t seed, const dvec3& onGlobe, double spacingMetres);

/// The mean and deviation of noiseRelief, as shares of the way from its low to its high.
constexpr float kReliefMean = 0.33F;
constexpr float kReliefDeviation = 0.2F;

}  // namespace verdure
