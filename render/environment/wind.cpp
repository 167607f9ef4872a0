#include "render/environment/wind.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "render/core/hash.hpp"

namespace verdure {
namespace {

struct GustWave {
    double wavelengthMetres;
    double veerRadians;  ///< From downwind.
    float amplitude;
};
/// Gusts over a canopy are some five to ten tree heights long (Raupach, Finnigan and Brunet 1996).
constexpr std::array<GustWave, 4> kGustWaves{
    {{230, 0.15, 0.7F}, {127, -0.5, 0.55F}, {71, 0.7, 0.4F}, {43, -0.2, 0.3F}}};

/// Conifers of 8 to 35 m sway at 0.6 to 0.2 Hz (Moore and Maguire 2004).
constexpr dvec4 kSwayHertz{0.61, 0.43, 0.31, 0.23};
constexpr dvec2 kBranchHertz{0.83, 1.37};
constexpr dvec2 kLeafHertz{2.9, 4.3};

template <typename Turns>
Turns phaseOf(Turns turns) {
    return 2 * kPi * glm::fract(turns);
}

template <typename Hertz>
Hertz phasesNow(Hertz hertz, const Wind& wind) {
    for (int index = 0; index < Hertz::length(); ++index) hertz[index] = loopingHertz(hertz[index], wind);
    return phaseOf(hertz * wind.timeSeconds);
}

vec4 gustAt(const GustWave& wave, const Wind& wind, double startTurns, dvec2 eye) {
    const dvec2 across(-wind.downwind.y, wind.downwind.x);
    dvec2 turnsPerMetre = (std::cos(wave.veerRadians) * wind.downwind + std::sin(wave.veerRadians) * across) /
                          wave.wavelengthMetres;
    const double freeHertz = glm::dot(turnsPerMetre, wind.downwind) * wind.speedMetresPerSecond;
    const double hertz = loopingHertz(freeHertz, wind);
    // A gust that must pass within a short loop is shortened, so that it does not outrun the wind.
    constexpr double kMostShortening = 8;
    if (freeHertz != 0) turnsPerMetre *= std::min(hertz / freeHertz, kMostShortening);
    return {2 * kPi * turnsPerMetre,
            phaseOf(startTurns + glm::dot(turnsPerMetre, eye) - hertz * wind.timeSeconds),
            wave.amplitude * wind.gust};
}

}  // namespace

double loopingHertz(double hertz, const Wind& wind) {
    if (wind.periodSeconds <= 0 || hertz == 0) return hertz;
    const double cycles = std::max(std::round(std::abs(hertz) * wind.periodSeconds), 1.0);
    return std::copysign(cycles / wind.periodSeconds, hertz);
}

gpu::WindBlock windAround(const Wind& wind, uint32_t seed, const dvec3& eye) {
    // Drag grows with the square of speed until crowns streamline.
    const double pressure = square(wind.speedMetresPerSecond);
    gpu::WindBlock block{.swayPhases = phasesNow(kSwayHertz, wind),
                         .downwind = wind.downwind,
                         .bend = static_cast<float>(0.09 * pressure / (pressure + 190)),
                         .flutter = static_cast<float>(pressure / (pressure + 30)),
                         .branchPhases = phasesNow(kBranchHertz, wind),
                         .leafPhases = phasesNow(kLeafHertz, wind)};
    for (size_t index = 0; index < kGustWaves.size(); ++index) {
        block.gusts[index] = gustAt(kGustWaves[index], wind, unitFloat(hashOf(seed, 0x6057, index)), eye);
    }
    return block;
}

}  // namespace verdure
