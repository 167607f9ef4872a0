#include "render/core/noise.hpp"

#include <array>
#include <cmath>

#include "render/core/hash.hpp"

namespace verdure {
namespace {

constexpr float kPerlinDeviation = 0.305F;

/// Eight directions off the lattice's axes, of length √2 so that the noise reaches ±1.
constexpr float kLong = 1.3066F;
constexpr float kShort = 0.5412F;
constexpr std::array<float, 10> kWave{kShort, kLong,  kLong,   kShort, -kShort,
                                      -kLong, -kLong, -kShort, kShort, kLong};

/// Where a point lies along one axis of the lattice.
struct Span {
    uint32_t first;
    uint32_t second;
    float fraction;

    float eased() const { return fraction * fraction * fraction * (fraction * (fraction * 6 - 15) + 10); }
};

inline Span spanOf(double coordinate, int period) {
    auto cell = static_cast<int64_t>(coordinate);
    cell -= static_cast<int64_t>(coordinate < static_cast<double>(cell));
    const auto wrap = [&](int64_t line) {
        return static_cast<uint32_t>(period > 0 ? (line % period + period) % period : line);
    };
    return {wrap(cell), wrap(cell + 1), static_cast<float>(coordinate - static_cast<double>(cell))};
}

inline float ramp(uint32_t x, uint32_t y, uint32_t seed, float dx, float dy) {
    const uint32_t turn = mixBits(x * 0x8da6b343U + y * 0xd8163841U + seed * 0xcb1ab31fU) >> 29;
    return kWave[turn + 2] * dx + kWave[turn] * dy;
}

inline float blendRamps(const Span& x, const Span& y, uint32_t seed) {
    const float southWest = ramp(x.first, y.first, seed, x.fraction, y.fraction);
    const float southEast = ramp(x.second, y.first, seed, x.fraction - 1, y.fraction);
    const float northWest = ramp(x.first, y.second, seed, x.fraction, y.fraction - 1);
    const float northEast = ramp(x.second, y.second, seed, x.fraction - 1, y.fraction - 1);
    const float south = southWest + x.eased() * (southEast - southWest);
    const float north = northWest + x.eased() * (northEast - northWest);
    return south + y.eased() * (north - south);
}

// The four corners of a layer of the lattice, worked out together.
using FourWords = uint32_t __attribute__((vector_size(16)));
using FourInts = int32_t __attribute__((vector_size(16)));
using FourFloats = float __attribute__((vector_size(16)));

/// In three dimensions a gradient is the top three bytes of a hash.
inline FourFloats layerRamps(FourWords bits, FourFloats dx, FourFloats dy, float dz) {
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
    const auto part = [&](int shift) {
        return __builtin_convertvector(__builtin_convertvector(bits >> shift & 255U, FourInts), FourFloats) -
               127.5F;
    };
    return part(24) * dx + part(16) * dy + part(8) * dz;
}

template <typename Point>
float sumOctaves(Point point, uint32_t seed, const Fractal& fractal, double spacing) {
    float sum = 0;
    float variance = 0;
    float amplitude = 1;
    double wavelength = fractal.wavelength;
    point /= wavelength;
    for (int octave = 0; octave < fractal.octaves; ++octave) {
        const float weight = octaveWeight(wavelength, spacing);
        if (weight > 0) sum += weight * amplitude * perlin(point, seed + octave);
        variance += square(amplitude);
        amplitude *= fractal.gain;
        wavelength /= 2;
        point = nextOctave(point);
    }
    return sum / (kPerlinDeviation * std::sqrt(variance));
}

}  // namespace

float perlin(dvec2 point, uint32_t seed) {
    return blendRamps(spanOf(point.x, 0), spanOf(point.y, 0), seed);
}

float perlin(dvec2 point, uint32_t seed, ivec2 period) {
    return blendRamps(spanOf(point.x, period.x), spanOf(point.y, period.y), seed);
}

float perlin(const dvec3& point, uint32_t seed) {
    constexpr float kToDeviation = 1.6F / 128;
    const Span x = spanOf(point.x, 0);
    const Span y = spanOf(point.y, 0);
    const Span z = spanOf(point.z, 0);
    constexpr uint32_t kX = 0x8da6b343U;
    constexpr uint32_t kY = 0xd8163841U;
    constexpr uint32_t kZ = 0x9e3779b1U;
    const FourWords corners =
        FourWords{0, kX, kY, kX + kY} + (x.first * kX + y.first * kY + z.first * kZ + seed * 0xcb1ab31fU);
    const FourFloats dx = x.fraction - FourFloats{0, 1, 0, 1};
    const FourFloats dy = y.fraction - FourFloats{0, 0, 1, 1};
    const FourFloats below = layerRamps(corners, dx, dy, z.fraction);
    const FourFloats edges = below + z.eased() * (layerRamps(corners + kZ, dx, dy, z.fraction - 1) - below);
    const float south = edges[0] + x.eased() * (edges[1] - edges[0]);
    const float north = edges[2] + x.eased() * (edges[3] - edges[2]);
    return kToDeviation * (south + y.eased() * (north - south));
}

float octaveWeight(double wavelength, double spacing) {
    return spacing > 0 ? saturate(static_cast<float>(wavelength / spacing) - 1) : 1;
}

float fbm(dvec2 point, uint32_t seed, const Fractal& fractal, double spacing) {
    return sumOctaves(point, seed, fractal, spacing);
}

float fbm(const dvec3& point, uint32_t seed, const Fractal& fractal, double spacing) {
    return sumOctaves(point, seed, fractal, spacing);
}

}  // namespace verdure
