#include "render/plants/stand_history.hpp"

#include <algorithm>
#include <cmath>

#include "shaders/traits.h"

namespace verdure {
namespace {

/// The inverse of normalQuantile.
float uniformFrom(float normal) {
    return 1 / (1 + std::exp(-1.702F * normal));
}

/// Beetles, wind and root rot kill in patches: about a tenth of the land has most of the dead trees.
float mortalityFrom(float normal) {
    constexpr float kBackground = 0.35F;
    constexpr float kOutbreakShare = 0.1F;
    return kBackground + (1 - kBackground) / kOutbreakShare * glm::smoothstep(0.8F, 1.9F, normal);
}

uint32_t byteNear(float shared, float spread, float chance) {
    return std::min(static_cast<uint32_t>(256 * scatteredAbout(shared, spread, chance)), 255U);
}

}  // namespace

std::vector<StandHistory> historiesAt(const Scene& scene, std::span<const dvec2> points) {
    const auto field = [&](uint32_t salt, const Fractal& fractal) {
        return scene.ground->noiseAt(points, hashOf(scene.file.seed, 0x415709, salt), fractal, 0);
    };
    const std::vector<float> kin = field(0, {110, 2, 1});
    const std::vector<float> mortality = field(1, {260, 3, 0.9F});
    const std::vector<float> lateness = field(2, {520, 4, 0.8F});
    const std::vector<float> hue = field(3, {240, 3, 0.8F});
    std::vector<StandHistory> histories(points.size());
    for (size_t index = 0; index < points.size(); ++index) {
        histories[index] = {uniformFrom(kin[index]), mortalityFrom(mortality[index]),
                            uniformFrom(lateness[index]), uniformFrom(hue[index])};
    }
    return histories;
}

uint32_t drawTraits(const StandHistory& history, bool withered, Random& random) {
    const uint32_t own = random.bits();
    const uint32_t chances = random.bits();
    const uint32_t traits = (own & 0xffff0000U) | byteNear(history.hue, 0.3F, unitFloat(chances)) << 8 |
                            byteNear(history.lateness, 0.25F, unitFloat(own << 16));
    return withered ? (traits & ~gpu::kWitheredMask) | gpu::kWitheredMark : traits;
}

}  // namespace verdure
