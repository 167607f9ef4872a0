// The kernels have no branches or tables, so that the compiler can work out many points at once.
#include "render/core/noise.hpp"

#include <bit>
#include <cmath>

#include "render/core/hash.hpp"

// SSE2 cannot multiply 32-bit integers. Both clones give the same bits, as nothing is fused.
#ifdef __x86_64__
#define VERDURE_WIDEST_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define VERDURE_WIDEST_VECTORS
#endif

namespace verdure {
namespace {

constexpr float kPerlinDeviation = 0.305F;

/// Where a point lies along one axis of the lattice.
struct Span {
    uint32_t first;
    uint32_t second;
    float fraction;

    float blend(float atFirst, float atSecond) const {
        const float eased = fraction * fraction * fraction * (fraction * (fraction * 6 - 15) + 10);
        return atFirst + eased * (atSecond - atFirst);
    }
};

inline Span spanOf(double coordinate) {
    // In a sum this large, the last bits are the nearest whole number.
    constexpr double kRounder = 0x1.8p52;
    const double rounded = coordinate + kRounder;
    const auto bits = std::bit_cast<uint64_t>(rounded);
    const uint64_t floor = bits - (std::bit_cast<uint64_t>(coordinate - (rounded - kRounder)) >> 63);
    return {static_cast<uint32_t>(floor), static_cast<uint32_t>(floor + 1),
            static_cast<float>(coordinate - (std::bit_cast<double>(floor) - kRounder))};
}

Span repeating(Span span, int period) {
    const auto wrap = [&](uint32_t line) {
        return static_cast<uint32_t>((static_cast<int>(line) % period + period) % period);
    };
    return period > 0 ? Span{wrap(span.first), wrap(span.second), span.fraction} : span;
}

constexpr uint32_t cornerOf(uint32_t x, uint32_t y, uint32_t z, uint32_t seed) {
    return x * 0x8da6b343U + y * 0xd8163841U + z * 0x9e3779b1U + seed * 0xcb1ab31fU;
}

/// √2 sin((eighth + ½) π / 4): eight directions off the lattice's axes, with which the noise reaches ±1.
inline float wave(uint32_t eighth) {
    const float size = ((eighth + 1) & 2) != 0 ? 1.3066F : 0.5412F;
    return std::bit_cast<float>(std::bit_cast<uint32_t>(size) | (eighth & 4) << 29);
}

inline float ramp(uint32_t corner, float dx, float dy) {
    const uint32_t turn = mixBits(corner) >> 29;
    return wave(turn + 2) * dx + wave(turn) * dy;
}

/// In three dimensions a gradient is the top three bytes of a hash.
inline float ramp(uint32_t corner, float dx, float dy, float dz) {
    corner = (corner ^ (corner >> 16)) * 0x85ebca6bU;
    corner = (corner ^ (corner >> 13)) * 0xc2b2ae35U;
    const auto part = [&](int shift) {
        return static_cast<float>(static_cast<int>(corner >> shift & 255U)) - 127.5F;
    };
    return part(24) * dx + part(16) * dy + part(8) * dz;
}

/// Blends `rampAt(column, row, dx, dy)` over a cell's four corners.
template <typename RampAt>
[[gnu::always_inline]] inline float overCell(Span x, Span y, RampAt rampAt) {
    return y.blend(x.blend(rampAt(x.first, y.first, x.fraction, y.fraction),
                           rampAt(x.second, y.first, x.fraction - 1, y.fraction)),
                   x.blend(rampAt(x.first, y.second, x.fraction, y.fraction - 1),
                           rampAt(x.second, y.second, x.fraction - 1, y.fraction - 1)));
}

[[gnu::always_inline]] inline float noiseAt(Span x, Span y, uint32_t seed) {
    return overCell(x, y, [&](uint32_t column, uint32_t row, float dx, float dy) {
        return ramp(cornerOf(column, row, 0, seed), dx, dy);
    });
}

[[gnu::always_inline]] inline float noiseAt(Span x, Span y, Span z, uint32_t seed) {
    constexpr float kToDeviation = 1.6F / 128;
    return kToDeviation * overCell(x, y, [&](uint32_t column, uint32_t row, float dx, float dy) {
               return z.blend(ramp(cornerOf(column, row, z.first, seed), dx, dy, z.fraction),
                              ramp(cornerOf(column, row, z.second, seed), dx, dy, z.fraction - 1));
           });
}

VERDURE_WIDEST_VECTORS void addFlat(std::span<const dvec2> points, uint32_t seed, float scale, float* sums) {
    for (size_t index = 0; index < points.size(); ++index)
        sums[index] += scale * noiseAt(spanOf(points[index].x), spanOf(points[index].y), seed);
}

VERDURE_WIDEST_VECTORS void addSolid(std::span<const dvec3> points, uint32_t seed, float scale, float* sums) {
    for (size_t index = 0; index < points.size(); ++index) {
        const dvec3& point = points[index];
        sums[index] += scale * noiseAt(spanOf(point.x), spanOf(point.y), spanOf(point.z), seed);
    }
}

/// Uses up `points`. The sums start at 0.
template <typename Point>
void sumOctaves(std::span<Point> points, uint32_t seed, const Fractal& fractal, double spacing,
                std::span<float> sums) {
    float variance = 0;
    float amplitude = 1;
    double wavelength = fractal.wavelength;
    for (int octave = 0; octave < fractal.octaves; ++octave) {
        if (const float weight = octaveWeight(wavelength, spacing); weight > 0) {
            for (Point& point : points) point = octave == 0 ? point / wavelength : nextOctave(point);
            addPerlin(points, seed + octave, weight * amplitude, sums);
        }
        variance += square(amplitude);
        amplitude *= fractal.gain;
        wavelength /= 2;
    }
    for (float& sum : sums) sum /= kPerlinDeviation * std::sqrt(variance);
}

template <typename Point>
float fbmAt(Point point, uint32_t seed, const Fractal& fractal, double spacing) {
    float sum = 0;
    sumOctaves<Point>({&point, 1}, seed, fractal, spacing, {&sum, 1});
    return sum;
}

template <typename Point>
std::vector<float> fbmOver(std::span<const Point> points, uint32_t seed, const Fractal& fractal,
                           double spacing) {
    std::vector<Point> scratch(points.begin(), points.end());
    std::vector<float> sums(points.size());
    sumOctaves<Point>(scratch, seed, fractal, spacing, sums);
    return sums;
}

}  // namespace

float perlin(dvec2 point, uint32_t seed, ivec2 period) {
    return noiseAt(repeating(spanOf(point.x), period.x), repeating(spanOf(point.y), period.y), seed);
}

void addPerlin(std::span<const dvec2> points, uint32_t seed, float scale, std::span<float> sums) {
    addFlat(points, seed, scale, sums.data());
}

void addPerlin(std::span<const dvec3> points, uint32_t seed, float scale, std::span<float> sums) {
    addSolid(points, seed, scale, sums.data());
}

float octaveWeight(double wavelength, double spacing) {
    return spacing > 0 ? saturate(static_cast<float>(wavelength / spacing) - 1) : 1;
}

float fbm(dvec2 point, uint32_t seed, const Fractal& fractal, double spacing) {
    return fbmAt(point, seed, fractal, spacing);
}

float fbm(const dvec3& point, uint32_t seed, const Fractal& fractal, double spacing) {
    return fbmAt(point, seed, fractal, spacing);
}

std::vector<float> fbmOf(std::span<const dvec2> points, uint32_t seed, const Fractal& fractal,
                         double spacing) {
    return fbmOver(points, seed, fractal, spacing);
}

std::vector<float> fbmOf(std::span<const dvec3> points, uint32_t seed, const Fractal& fractal,
                         double spacing) {
    return fbmOver(points, seed, fractal, spacing);
}

}  // namespace verdure
