#include "render/environment/clouds.hpp"

#include <array>
#include <cmath>

#include "render/core/hash.hpp"
#include "render/core/noise.hpp"
#include "render/environment/sky_kinds.hpp"

namespace verdure {
namespace {

constexpr double kWindAloft = 2;  ///< Over the wind at the trees.
constexpr float kSizesPerBillowPeriod = 5.5F;

/// A whole number of periods must go round a map that repeats.
double periodOf(const SkyKind& kind, double repeatMetres) {
    return repeatMetres > 0 ? repeatMetres / std::round(repeatMetres / kind.periodMetres) : kind.periodMetres;
}

/// The last gaps close before the cover is whole, since an overcast with a few stray holes looks false.
float thresholdOf(float cover) {
    return -normalQuantile(std::min(cover, 0.95F)) - 3 * glm::smoothstep(0.82F, 0.96F, cover);
}

/// The sheets come and go from day to day, and vanish with the cover.
vec2 sheetThresholdsOf(const SkyKind& kind, double cover, Random& random) {
    const auto threshold = [&](float most) {
        return -normalQuantile(most * saturate(random.between(-0.3F, 1.3F) + 1 - kind.share) *
                               std::min(12 * cover, 1.0));
    };
    return {threshold(kind.cirrus), threshold(kind.altocumulus)};
}

}  // namespace

gpu::CloudBlock cloudsAround(const Weather& weather, const Wind& wind, uint32_t seed, double baseMetres,
                             const dvec3& eye, double repeatMetres) {
    constexpr std::array kTurns{vec2(1, 0), vec2(1, 1), vec2(0, 1), vec2(-1, 1)};
    Random random(hashOf(seed, 0xc10d, weather.daysSince1970));
    const SkyKind& kind = skyKindFor(weather.cloudCover, random.bits());
    const auto cover = static_cast<float>(weather.cloudCover) * kind.share;
    const double periodMetres = periodOf(kind, repeatMetres);
    const dvec2 drift = kWindAloft * wind.speedMetresPerSecond * wind.timeSeconds * wind.downwind;
    const dvec2 start{random.unit(), random.unit()};
    const float billowRepeats = std::round(kind.periodMetres / (kSizesPerBillowPeriod * kind.sizeMetres));
    return {.eyeInNoise = glm::fract(start + (dvec2(eye) - drift) / periodMetres),
            .periodMetres = static_cast<float>(periodMetres),
            .threshold = thresholdOf(cover),
            .weights = kind.weights,
            .baseMetres = static_cast<float>(baseMetres) + kind.raisedMetres,
            .thicknessMetres = kind.thicknessMetres * random.between(0.8F, 1.2F),
            .cover = cover,
            .sizeMetres = kind.sizeMetres,
            .mottling = kind.mottling,
            .softness = kind.softness,
            .billowRepeats = {billowRepeats, 4 * billowRepeats + 5},
            .streakTurn = kTurns.at(random.bits() % kTurns.size()),
            .sheetThresholds = sheetThresholdsOf(kind, weather.cloudCover, random),
            .deck = glm::smoothstep(0.45F, 0.92F, cover)};
}

}  // namespace verdure
