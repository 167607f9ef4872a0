#include "render/environment/clouds.hpp"

#include "render/core/hash.hpp"
#include "render/core/noise.hpp"

namespace verdure {
namespace {

constexpr double kPeriodMetres = 26000;
constexpr double kWindAloft = 2;  ///< Over the wind at the trees.

}  // namespace

gpu::CloudBlock cloudsAround(const Weather& weather, const Wind& wind, uint32_t seed, double baseMetres,
                             const dvec3& eye, double repeatMetres) {
    constexpr double kPeriodsRoundMap = 1024;
    const double periodMetres = repeatMetres > 0 ? repeatMetres / kPeriodsRoundMap : kPeriodMetres;
    const dvec2 drift = kWindAloft * wind.speedMetresPerSecond * wind.timeSeconds * wind.downwind;
    const dvec2 start(unitFloat(hashOf(seed, 0xc10d, 0)), unitFloat(hashOf(seed, 0xc10d, 1)));
    return {.eyeInNoise = glm::fract(start + (dvec2(eye) - drift) / periodMetres),
            .periodMetres = static_cast<float>(periodMetres),
            .threshold = -normalQuantile(weather.cloudCover),
            .baseMetres = static_cast<float>(baseMetres),
            .thicknessMetres = 1000,
            .cover = static_cast<float>(weather.cloudCover)};
}

}  // namespace verdure
