// The kernels have no branches or tables, so that the compiler can work out many points at once.
#include "render/core/noise.hpp"

#include <bit>
#include <cmath>

#include "render/core/lanes.hpp"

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

/// This is mixBits without its last step, which changes only the low half.
constexpr uint32_t topBitsMixed(uint32_t bits) {
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
    return (bits ^ (bits >> 13)) * 0xc2b2ae35U;
}

/// √2 sin((eighth + ½) π / 4): eight directions off the lattice's axes, with which the noise reaches ±1.
inline float wave(uint32_t eighth) {
    const float size = ((eighth + 1) & 2) != 0 ? 1.3066F : 0.5412F;
    return std::bit_cast<float>(std::bit_cast<uint32_t>(size) | (eighth & 4) << 29);
}

inline float ramp(uint32_t corner, float dx, float dy) {
    const uint32_t turn = topBitsMixed(corner) >> 29;
    return wave(turn + 2) * dx + wave(turn) * dy;
}

/// In three dimensions a gradient is the top three bytes of a hash.
inline float ramp(uint32_t corner, float dx, float dy, float dz) {
    corner = topBitsMixed(corner);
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

/// Points are taken in blocks that fill the widest vectors, or the last few of each batch would be worked out
/// one by one, at the cost of all the rest.
constexpr size_t kBlockPoints = 16;

struct Block {
    std::array<double, kBlockPoints> x{};
    std::array<double, kBlockPoints> y{};
    std::array<float, kBlockPoints> sums{};

    [[gnu::always_inline]] void load(std::span<const dvec2> points) {
        for (size_t lane = 0; lane < points.size(); ++lane) {
            x[lane] = points[lane].x;
            y[lane] = points[lane].y;
        }
    }

    [[gnu::always_inline]] void addNoise(uint32_t seed, float scale) {
#pragma GCC unroll 1
        for (size_t lane = 0; lane < kBlockPoints; ++lane)
            sums[lane] += scale * noiseAt(spanOf(x[lane]), spanOf(y[lane]), seed);
    }
};

/// Calls `work` on each block, and adds what it has summed.
template <typename Work>
[[gnu::always_inline]] inline void inBlocks(std::span<const dvec2> points, float* sums, Work work) {
    const auto some = [&](size_t first, size_t count) __attribute__((always_inline)) {
        Block block;
        block.load(points.subspan(first, count));
        work(block);
        for (size_t lane = 0; lane < count; ++lane) sums[first + lane] += block.sums[lane];
    };
    const size_t whole = points.size() / kBlockPoints * kBlockPoints;
    for (size_t first = 0; first < whole; first += kBlockPoints) some(first, kBlockPoints);
    if (whole < points.size()) some(whole, points.size() - whole);
}

VERDURE_WIDEST_VECTORS void addFlat(std::span<const dvec2> points, uint32_t seed, float scale, float* sums) {
    inBlocks(
        points, sums, [&](Block & block) __attribute__((always_inline)) { block.addNoise(seed, scale); });
}

/// Each octave has its own scale.
VERDURE_WIDEST_VECTORS void addFlatOctaves(std::span<const dvec2> points, double wavelength, uint32_t seed,
                                           std::span<const float> scales, float* sums) {
    inBlocks(
        points, sums, [&](Block & block) __attribute__((always_inline)) {
            for (double& x : block.x) x /= wavelength;
            for (double& y : block.y) y /= wavelength;
            for (size_t octave = 0; octave < scales.size(); ++octave) {
                block.addNoise(seed + octave, scales[octave]);
#pragma GCC unroll 1
                for (size_t lane = 0; lane < kBlockPoints; ++lane) {
                    const dvec2 next = nextOctave(dvec2(block.x[lane], block.y[lane]));
                    block.x[lane] = next.x;
                    block.y[lane] = next.y;
                }
            }
        });
}

VERDURE_WIDEST_VECTORS void addSolid(std::span<const dvec3> points, uint32_t seed, float scale, float* sums) {
    for (size_t index = 0; index < points.size(); ++index) {
        const dvec3& point = points[index];
        sums[index] += scale * noiseAt(spanOf(point.x), spanOf(point.y), spanOf(point.z), seed);
    }
}

/// The octaves of a fractal that a spacing can carry.
class Octaves {
public:
    Octaves(const Fractal& fractal, double spacing) {
        float amplitude = 1;
        float variance = 0;
        double wavelength = fractal.wavelength;
        for (int octave = 0; octave < fractal.octaves; ++octave, amplitude *= fractal.gain, wavelength /= 2) {
            if (const float weight = octaveWeight(wavelength, spacing); weight > 0)
                scales_.at(count_++) = weight * amplitude;
            variance += square(amplitude);
        }
        deviation_ = kPerlinDeviation * std::sqrt(variance);
    }

    std::span<const float> scales() const { return {scales_.data(), count_}; }
    float deviation() const { return deviation_; }

private:
    std::array<float, 16> scales_{};
    size_t count_ = 0;
    float deviation_;
};

float noiseAt(dvec2 point, uint32_t seed) {
    return noiseAt(spanOf(point.x), spanOf(point.y), seed);
}

float noiseAt(const dvec3& point, uint32_t seed) {
    return noiseAt(spanOf(point.x), spanOf(point.y), spanOf(point.z), seed);
}

template <typename Point>
float fbmAt(Point point, uint32_t seed, const Fractal& fractal, double spacing) {
    const Octaves octaves(fractal, spacing);
    float sum = 0;
    point /= fractal.wavelength;
    for (const float scale : octaves.scales()) {
        sum += scale * noiseAt(point, seed++);
        point = nextOctave(point);
    }
    return sum / octaves.deviation();
}

std::vector<float> dividedBy(float deviation, std::vector<float> sums) {
    for (float& sum : sums) sum /= deviation;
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
    const Octaves octaves(fractal, spacing);
    std::vector<float> sums(points.size());
    if (!octaves.scales().empty())
        addFlatOctaves(points, fractal.wavelength, seed, octaves.scales(), sums.data());
    return dividedBy(octaves.deviation(), std::move(sums));
}

std::vector<float> fbmOf(std::span<const dvec3> points, uint32_t seed, const Fractal& fractal,
                         double spacing) {
    const Octaves octaves(fractal, spacing);
    std::vector<float> sums(points.size());
    std::vector<dvec3> scaled(points.begin(), points.end());
    for (dvec3& point : scaled) point /= fractal.wavelength;
    for (const float scale : octaves.scales()) {
        addSolid(scaled, seed++, scale, sums.data());
        for (dvec3& point : scaled) point = nextOctave(point);
    }
    return dividedBy(octaves.deviation(), std::move(sums));
}

}  // namespace verdure
