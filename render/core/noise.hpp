#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "render/core/math.hpp"

namespace verdure {

/// Gradient noise (Perlin 2002) with features one unit apart: within ±1, with deviation 0.3.
/// It repeats after `period` units on each axis for which that is positive.
float perlin(dvec2 point, uint32_t seed, ivec2 period = {0, 0});

/// Adds `scale` times the noise at each point to its sum.
void addPerlin(std::span<const dvec2> points, uint32_t seed, float scale, std::span<float> sums);
/// In three dimensions, for the surface of a globe. It has the same deviation, and strays a little further.
void addPerlin(std::span<const dvec3> points, uint32_t seed, float scale, std::span<float> sums);

struct Fractal {
    double wavelength = 1;  ///< Of the first octave, in the point's units.
    int octaves = 4;        ///< Up to 16.
    float gain = 0.5F;      ///< Each octave's amplitude over the last one's.
};

/// 1 for an octave that samples `spacing` apart can carry, falling to 0 where it would alias.
float octaveWeight(double wavelength, double spacing);

/// Fractional Brownian motion with unit deviation, less the octaves too fine for `spacing`.
float fbm(dvec2 point, uint32_t seed, const Fractal& fractal, double spacing = 0);
float fbm(const dvec3& point, uint32_t seed, const Fractal& fractal, double spacing = 0);
/// The same for each of many points, several times as fast.
std::vector<float> fbmOf(std::span<const dvec2> points, uint32_t seed, const Fractal& fractal,
                         double spacing = 0);
std::vector<float> fbmOf(std::span<const dvec3> points, uint32_t seed, const Fractal& fractal,
                         double spacing = 0);

/// The value that noise of unit deviation stays below for that share of its area (a logistic fit).
inline float normalQuantile(double share) {
    const double bounded = glm::clamp(share, 1e-4, 1 - 1e-4);
    return static_cast<float>(std::log(bounded / (1 - bounded)) / 1.702);
}

/// The next octave's domain: twice as fine, and turned so that no two lattices line up.
inline dvec2 nextOctave(dvec2 point) {
    return {1.6 * point.x - 1.2 * point.y + 0.37, 1.2 * point.x + 1.6 * point.y + 0.61};
}
inline dvec3 nextOctave(const dvec3& point) {
    return dmat3(2, 6, 9, 6, 7, -6, -9, 6, -2) * point * (2.0 / 11) + dvec3(0.37, 0.61, 0.23);
}

}  // namespace verdure
