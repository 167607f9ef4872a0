#include "render/terrain/relief.hpp"

#include "render/core/hash.hpp"
#include "render/core/noise.hpp"

namespace verdure {
namespace {

constexpr double kFinestWavelengthMetres = 6;

/// |x| with its corner rounded over `radius`, so that crests have a normal.
float softAbs(float x, float radius) {
    return std::sqrt(x * x + radius * radius);
}

/// Valleys follow the zero lines of one octave, so they join into a network. 0 on their floors.
template <typename Point>
float massif(const Point& point, uint32_t seed) {
    Point meander;
    for (int axis = 0; axis < Point::length(); ++axis) meander[axis] = perlin(point * 2.3, seed + 1 + axis);
    const float across = perlin(point * 0.62 + 0.1 * meander, seed);
    return glm::smoothstep(0.0F, 0.75F, softAbs(across, 0.02F) + 0.06F);
}

// A ridged multifractal (Musgrave 1993): each octave is strongest where the last stood high,
// which leaves valley floors smooth and summits broken.
template <typename Point>
float ridgedRelief(const NoiseElevation& shape, uint32_t seed, Point point, double spacingMetres) {
    const auto ridges = static_cast<float>(shape.ridges);
    seed = hashOf(seed, 0x7e11);
    point /= shape.wavelengthMetres;
    const float shown = octaveWeight(shape.wavelengthMetres, spacingMetres);
    const float bulk = shown > 0 ? glm::mix(kReliefMean, massif(point, seed), shown) : kReliefMean;
    float height = 0.78F * bulk;
    float amplitude = 0.04F + 0.24F * std::sqrt(bulk);
    for (double wavelength = shape.wavelengthMetres / 2; wavelength > kFinestWavelengthMetres;
         wavelength /= 2) {
        const float weight = octaveWeight(wavelength, spacingMetres);
        if (weight == 0) break;
        point = nextOctave(point);
        const float noise = perlin(point, ++seed + 8);
        const float octave = glm::mix(noise, 0.42F - 1.4F * softAbs(noise, 0.03F), ridges);
        height += weight * amplitude * octave;
        amplitude *= 0.43F + ridges * (0.2F * octave + 0.09F * bulk);
    }
    return static_cast<float>(glm::mix(shape.lowMetres, shape.highMetres, height));
}

}  // namespace

float noiseRelief(const NoiseElevation& shape, uint32_t seed, dvec2 point, double spacingMetres) {
    return ridgedRelief(shape, seed, point, spacingMetres);
}

float noiseRelief(const NoiseElevation& shape, uint32_t seed, const dvec3& onGlobe, double spacingMetres) {
    return ridgedRelief(shape, seed, onGlobe, spacingMetres);
}

}  // namespace verdure
