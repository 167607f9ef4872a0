#include "render/terrain/relief/ridges.hpp"

#include "render/core/hash.hpp"
#include "render/core/noise.hpp"

namespace verdure {
namespace {

constexpr double kFinestWavelengthMetres = 6;

/// |x| with its corner rounded over `radius`, so that crests have a normal.
float softAbs(float x, float radius) {
    return std::sqrt(x * x + radius * radius);
}

template <typename Point>
std::vector<float> noiseOf(const std::vector<Point>& points, uint32_t seed) {
    std::vector<float> noise(points.size());
    addPerlin(points, seed, 1, noise);
    return noise;
}

template <typename Point>
std::vector<Point> scaled(std::vector<Point> points, double factor) {
    for (Point& point : points) point *= factor;
    return points;
}

/// Valleys follow the zero lines of one octave, so they join into a network. 0 on their floors.
template <typename Point>
std::vector<float> massifs(const std::vector<Point>& points, uint32_t seed, float shown) {
    if (shown == 0) return std::vector<float>(points.size(), kReliefMean);
    const std::vector<Point> fine = scaled(points, 2.3);
    std::vector<Point> meandering = scaled(points, 0.62);
    for (int axis = 0; axis < Point::length(); ++axis) {
        const std::vector<float> meander = noiseOf(fine, seed + 1 + axis);
        for (size_t index = 0; index < points.size(); ++index)
            meandering[index][axis] += 0.1 * meander[index];
    }
    std::vector<float> bulks = noiseOf(meandering, seed);
    for (float& bulk : bulks)
        bulk = glm::mix(kReliefMean, glm::smoothstep(0.0F, 0.75F, softAbs(bulk, 0.02F) + 0.06F), shown);
    return bulks;
}

// A ridged multifractal (Musgrave 1993): each octave is strongest where the last stood high,
// which leaves valley floors smooth and summits broken.
template <typename Point, typename ShapeAt>
std::vector<float> ridgedRelief(ShapeAt shapeAt, uint32_t seed, std::vector<Point> points,
                                double spacingMetres) {
    if (points.empty()) return {};
    const double longestMetres = shapeAt(0).wavelengthMetres;
    seed = hashOf(seed, 0x7e11);
    for (Point& point : points) point /= longestMetres;
    const std::vector<float> bulks = massifs(points, seed, octaveWeight(longestMetres, spacingMetres));
    std::vector<float> heights(points.size());
    std::vector<float> amplitudes(points.size());
    for (size_t index = 0; index < points.size(); ++index) {
        heights[index] = 0.78F * bulks[index];
        amplitudes[index] = 0.04F + 0.24F * std::sqrt(bulks[index]);
    }
    for (double wavelength = longestMetres / 2; wavelength > std::max(kFinestWavelengthMetres, spacingMetres);
         wavelength /= 2) {
        const float weight = octaveWeight(wavelength, spacingMetres);
        for (Point& point : points) point = nextOctave(point);
        const std::vector<float> noise = noiseOf(points, ++seed + 8);
        for (size_t index = 0; index < points.size(); ++index) {
            const auto ridges = static_cast<float>(shapeAt(index).ridges);
            const float octave = glm::mix(noise[index], 0.42F - 1.4F * softAbs(noise[index], 0.03F), ridges);
            heights[index] += weight * amplitudes[index] * octave;
            amplitudes[index] *= 0.43F + ridges * (0.2F * octave + 0.09F * bulks[index]);
        }
    }
    for (size_t index = 0; index < points.size(); ++index)
        heights[index] =
            static_cast<float>(glm::mix(shapeAt(index).lowMetres, shapeAt(index).highMetres, heights[index]));
    return heights;
}

}  // namespace

std::vector<float> ridgeHeights(const NoiseElevation& shape, uint32_t seed, std::span<const dvec2> points,
                                double spacingMetres) {
    return ridgedRelief<dvec2>([shape](size_t) { return shape; }, seed, {points.begin(), points.end()},
                               spacingMetres);
}

std::vector<float> ridgeHeights(std::span<const NoiseElevation> shapes, uint32_t seed,
                                std::span<const dvec3> onGlobe, double spacingMetres) {
    return ridgedRelief<dvec3>([shapes](size_t index) { return shapes[index]; }, seed,
                               {onGlobe.begin(), onGlobe.end()}, spacingMetres);
}

}  // namespace verdure
