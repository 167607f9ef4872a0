#include "render/species/growth/crown.hpp"

#include <cmath>

#include "render/core/noise.hpp"

namespace verdure {

Crown::Crown(const CrownRecipe& recipe, const Form& form, uint32_t seed)
    : recipe_(recipe), form_(form), seed_(seed) {}

float Crown::meanRadius(float level) const {
    const float widest = 0.5F * form_.size.crownDiameterMetres;
    if (level < form_.widestAt) {
        // A crown that is widest low down has a skirt; one that is widest high up is a funnel.
        const float atBase = glm::mix(0.95F, 0.55F, saturate(form_.widestAt / 0.6F));
        return widest * glm::mix(1.0F, atBase, square(1 - level / form_.widestAt));
    }
    const float above = saturate((level - form_.widestAt) / (1 - form_.widestAt));
    const float sharpness = glm::mix(1 / form_.roundness, 1.0F, recipe_.pointedness);
    return widest * std::pow(1 - std::pow(above, form_.roundness), sharpness);
}

float Crown::radius(float level, float azimuth) const {
    constexpr int kBulgesRound = 4;
    constexpr float kBulgesUp = 3.5F;
    const float bulge =
        perlin({azimuth / kTurn * kBulgesRound, level * kBulgesUp + 0.5F}, seed_, {kBulgesRound, 0});
    const float lopsidedness = 0.6F * recipe_.raggedness + 0.12F * form_.history.lopsidedness;
    return meanRadius(level) * std::exp(1.8F * recipe_.raggedness * bulge + lopsidedness * favourOf(azimuth));
}

float Crown::dropMetres(float level, float azimuth) const {
    const float room = std::min(baseMetres(), depthMetres());
    return 0.4F * form_.history.lopsidedness * room * square(1 - level) * (0.3F + 0.7F * favourOf(azimuth));
}

float Crown::favourOf(float azimuth) const {
    return std::cos(azimuth - kTurn * unitFloat(mixBits(seed_)));
}

vec3 Crown::outward(float level, float azimuth) const {
    constexpr float kStep = 0.05F;
    const float narrowing = meanRadius(saturate(level - kStep)) - meanRadius(saturate(level + kStep));
    return directionFrom(azimuth, std::atan2(2 * kStep * depthMetres(), narrowing));
}

float Crown::surfaceSquareMetres() const {
    constexpr int kBands = 16;
    float area = 0;
    for (int band = 0; band < kBands; ++band) {
        const float lower = meanRadius(static_cast<float>(band) / kBands);
        const float upper = meanRadius(static_cast<float>(band + 1) / kBands);
        area += kPiF * (lower + upper) * std::hypot(upper - lower, depthMetres() / kBands);
    }
    return area;
}

}  // namespace verdure
