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

/// One layer of the lattice in three dimensions. A gradient is three bytes of a hash.
inline float blendLayer(const Span& x, const Span& y, uint32_t layerHash, float dz) {
    const auto corner = [&](uint32_t column, uint32_t row, float dx, float dy) {
        const uint32_t bits = mixBits(column * 0x8da6b343U + row * 0xd8163841U + layerHash);
        const auto part = [&](int shift) { return static_cast<float>(bits >> shift & 255U) - 127.5F; };
        return part(24) * dx + part(16) * dy + part(8) * dz;
    };
    const auto along = [&](uint32_t row, float dy) {
        const float west = corner(x.first, row, x.fraction, dy);
        return west + x.eased() * (corner(x.second, row, x.fraction - 1, dy) - west);
    };
    const float south = along(y.first, y.fraction);
    return south + y.eased() * (along(y.second, y.fraction - 1) - south);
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
    const auto hashOfLayer = [&](uint32_t layer) { return layer * 0x9e3779b1U + seed * 0xcb1ab31fU; };
    const float below = blendLayer(x, y, hashOfLayer(z.first), z.fraction);
    const float above = blendLayer(x, y, hashOfLayer(z.second), z.fraction - 1);
    return kToDeviation * (below + z.eased() * (above - below));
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
