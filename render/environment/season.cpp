#include "render/environment/season.hpp"

#include <algorithm>
#include <cmath>

namespace verdure {
namespace {

constexpr float kDaysInYear = 365.25F;

/// Days of the northern year. They are round figures for temperate lowland broadleaves.
struct GrowingSeason {
    float leafOut;
    float leafFall;
};

GrowingSeason growingSeasonAt(float latitudeDegrees) {
    const float poleward = std::clamp(latitudeDegrees, 30.0F, 68.0F) - 45;
    return {.leafOut = 110 + 1.4F * poleward, .leafFall = 306 - 1.2F * poleward};
}

/// 0, rising to 1 between the first two days, and falling back between the last two.
float spell(float day, vec4 days) {
    const float unwrapped = days[0] + glm::mod(day - days[0], kDaysInYear);
    return glm::smoothstep(days[0], days[1], unwrapped) - glm::smoothstep(days[2], days[3], unwrapped);
}

Season atLatitude(const Season& full, double latitudeDegrees) {
    const auto latitude = static_cast<float>(std::abs(latitudeDegrees));
    const float temperate = glm::smoothstep(23.5F, 34.0F, latitude);
    return {temperate * full.freshness, temperate * full.autumn, temperate * full.leafless,
            temperate * full.dormancy, glm::smoothstep(34.0F, 43.0F, latitude) * full.snow};
}

}  // namespace

Season namedSeason(SeasonName name) {
    switch (name) {
        case SeasonName::Spring:
            return {.freshness = 1};
        case SeasonName::Autumn:
            return {.autumn = 1, .leafless = 0.05F, .dormancy = 0.5F};
        case SeasonName::Winter:
            return {.leafless = 1, .dormancy = 1, .snow = 1};
        case SeasonName::Summer:
            break;
    }
    return {};
}

Season namedSeasonAt(SeasonName name, double latitudeDegrees) {
    return atLatitude(namedSeason(name), latitudeDegrees);
}

Season seasonOn(int dayOfYear, double latitudeDegrees) {
    const auto latitude = static_cast<float>(std::abs(latitudeDegrees));
    const float day = static_cast<float>(dayOfYear) + (latitudeDegrees < 0 ? kDaysInYear / 2 : 0);
    const auto [out, fall] = growingSeasonAt(latitude);
    const float nextOut = out + kDaysInYear;
    return atLatitude({.freshness = spell(day, out + vec4(-30, -10, 20, 50)),
                       .autumn = spell(day, fall + vec4(-50, -18, 15, 45)),
                       .leafless = spell(day, {fall - 22, fall + 15, nextOut - 14, nextOut + 8}),
                       .dormancy = spell(day, {fall - 55, fall + 20, nextOut - 30, nextOut + 5}),
                       .snow = spell(day, {fall + 20, fall + 45, nextOut - 50, nextOut - 20})},
                      latitudeDegrees);
}

}  // namespace verdure
