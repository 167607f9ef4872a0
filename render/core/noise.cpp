#include "render/core/noise.hpp"

#include <array>
#include <cmath>

#include "render/core/hash.hpp"

namespace verdure {
namespace {

constexpr float kPerlinDeviation = 0.305F;

/// Eight directions off the lattice's axes, of length √2 so that the noise reaches ±1.
vec2 latticeGradient(uint32_t x, uint32_t y, uint32_t seed) {
    constexpr float kLong = 1.3066F;
    constexpr float kShort = 0.5412F;
    static constexpr std::array<float, 10> kWave{kShort, kLong,  kLong,   kShort, -kShort,
                                                 -kLong, -kLong, -kShort, kShort, kLong};
    const uint32_t turn = mixBits(x * 0x8da6b343U + y * 0xd8163841U + seed * 0xcb1ab31fU) >> 29;
    return {kWave[turn + 2], kWave[turn]};
}

int64_t floorToInteger(double value) {
    const auto truncated = static_cast<int64_t>(value);
    return truncated - static_cast<int64_t>(value < static_cast<double>(truncated));
}

uint32_t wrap(int64_t cell, int period) {
    return static_cast<uint32_t>(period > 0 ? (cell % period + period) % period : cell);
}

}  // namespace

NoiseSample perlinWithGradient(dvec2 point, uint32_t seed, ivec2 period) {
    const int64_t cellX = floorToInteger(point.x);
    const int64_t cellY = floorToInteger(point.y);
    const vec2 f(point - dvec2(cellX, cellY));
    const uint32_t x0 = wrap(cellX, period.x), x1 = wrap(cellX + 1, period.x);
    const uint32_t y0 = wrap(cellY, period.y), y1 = wrap(cellY + 1, period.y);
    const vec2 g00 = latticeGradient(x0, y0, seed), g10 = latticeGradient(x1, y0, seed);
    const vec2 g01 = latticeGradient(x0, y1, seed), g11 = latticeGradient(x1, y1, seed);
    const float v00 = glm::dot(g00, f), v10 = glm::dot(g10, f - vec2(1, 0));
    const float v01 = glm::dot(g01, f - vec2(0, 1)), v11 = glm::dot(g11, f - vec2(1, 1));

    const vec2 ease = f * f * f * (f * (f * 6.0F - 15.0F) + 10.0F);
    const vec2 easeSlope = 30.0F * f * f * (f * (f - 2.0F) + 1.0F);
    const float twist = v00 - v10 - v01 + v11;
    return {v00 + ease.x * (v10 - v00) + ease.y * (v01 - v00) + ease.x * ease.y * twist,
            glm::mix(glm::mix(g00, g10, ease.x), glm::mix(g01, g11, ease.x), ease.y) +
                easeSlope * (vec2(ease.y, ease.x) * twist + vec2(v10, v01) - v00)};
}

float octaveWeight(double wavelength, double spacing) {
    return spacing > 0 ? saturate(static_cast<float>(wavelength / spacing) - 1) : 1;
}

float fbm(dvec2 point, uint32_t seed, const Fractal& fractal, double spacing) {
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

}  // namespace verdure
