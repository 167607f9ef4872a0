#include "render/environment/ripples.hpp"

#include "render/core/hash.hpp"
#include "render/environment/wind.hpp"

namespace verdure {
namespace {

constexpr double kGravity = 9.81;
constexpr double kShortestMetres = 0.09;
constexpr double kLongestMetres = 4.5;
/// Even a calm lake is no perfect mirror.
constexpr double kCalmSlope = 0.004;

/// Cox and Munk 1954 give a mean square slope of 0.005 per m/s at sea. A lake in the hills is sheltered, and
/// stays glassy in light air.
double rootMeanSquareSlope(double speed) {
    return kCalmSlope + std::sqrt(0.0016 * speed) * square(speed) / (square(speed) + 22);
}

}  // namespace

gpu::RippleBlock ripplesAround(const Wind& wind, const dvec3& eye) {
    const double speed = wind.speedMetresPerSecond;
    const double slope = rootMeanSquareSlope(speed) * std::sqrt(2.0 / gpu::kRipples);
    const double bearing = std::atan2(wind.downwind.y, wind.downwind.x);
    gpu::RippleBlock block{};
    Random random(0x21991e);
    for (int index = 0; index < gpu::kRipples; ++index) {
        const double share = (index + 0.8 * random.unit()) / gpu::kRipples;
        const double wavelength = kShortestMetres * std::pow(kLongestMetres / kShortestMetres, share);
        const double veer = (index % 2 == 0 ? 1 : -1) * (1.5 - 0.8 * share) * random.unit();
        const dvec2 turnsPerMetre = dvec2(std::cos(bearing + veer), std::sin(bearing + veer)) / wavelength;
        const double hertz = speed > 0 ? loopingHertz(std::sqrt(kGravity / (2 * kPi * wavelength)), wind) : 0;
        const double turns = random.unit() + glm::dot(turnsPerMetre, dvec2(eye)) - hertz * wind.timeSeconds;
        block.waves[index] = {2 * kPi * turnsPerMetre, 2 * kPi * glm::fract(turns),
                              slope * (1.3 - 0.7 * share)};
    }
    return block;
}

}  // namespace verdure
