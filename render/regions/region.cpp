#include "render/regions/region.hpp"

#include <algorithm>
#include <cmath>

namespace verdure {

void Setting::add(const Setting& other, float weight) {
    for (const auto member :
         {&Climate::januaryCelsius, &Climate::julyCelsius, &Climate::wetSeason, &Climate::dryness})
        climate.*member += weight * other.climate.*member;
    for (const auto member : {&Setting::bedding, &Setting::silt, &Setting::grassCover, &Setting::flowers,
                              &Setting::shrubs, &Setting::tidal})
        this->*member += weight * other.*member;
    minerals += weight * other.minerals;
    shrubColour += weight * other.shrubColour;
}

float Setting::scatteredShare() const {
    return glm::smoothstep(0.5F, 0.75F, climate.dryness + 0.45F * std::abs(climate.wetSeason));
}

// The gradients are round figures for the middle latitudes. The tropics are about as warm throughout.
Setting Region::settingAt(double atLatitudeDegrees) const {
    constexpr float kTropicDegrees = 23;
    constexpr float kFarthestDegrees = 12;
    constexpr float kSummerCelsiusPerDegree = 0.45F;
    constexpr float kWinterCelsiusPerDegree = 0.8F;
    const float poleward =
        std::clamp(std::max(static_cast<float>(std::abs(atLatitudeDegrees)), kTropicDegrees) -
                       std::max(std::abs(latitudeDegrees), kTropicDegrees),
                   -kFarthestDegrees, kFarthestDegrees);
    Setting own = setting;
    const bool north = latitudeDegrees >= 0;
    own.climate.julyCelsius -= poleward * (north ? kSummerCelsiusPerDegree : kWinterCelsiusPerDegree);
    own.climate.januaryCelsius -= poleward * (north ? kWinterCelsiusPerDegree : kSummerCelsiusPerDegree);
    return own;
}

size_t Region::beltAt(float altitudeMetres) const {
    return std::count_if(belts.begin(), belts.end() - 1,
                         [&](const Belt& belt) { return belt.topMetres < altitudeMetres; });
}

TreeShares Region::treesBetween(float lowMetres, float highMetres) const {
    TreeShares trees;
    for (size_t belt = beltAt(lowMetres); belt <= beltAt(highMetres); ++belt) {
        for (const auto& [species, share] : belts[belt].trees) trees[species] += share;
    }
    return trees;
}

float Region::coverAt(float altitudeMetres) const {
    constexpr float kWidestBorderMetres = 150;
    float cover = belts.front().cover;
    for (size_t upper = 1; upper < belts.size(); ++upper) {
        const float top = belts[upper - 1].topMetres;
        const float border = std::clamp(0.5F * top, 1.0F, kWidestBorderMetres);
        cover = glm::mix(cover, belts[upper].cover, glm::smoothstep(-border, border, altitudeMetres - top));
    }
    return cover;
}

// The thresholds are those of Kottek and others 2006.
std::string Region::koppenAt(const Climate& climate, float altitudeMetres) const {
    const float cooling = gpu::kCelsiusPerMetre * std::max(altitudeMetres, 0.0F);
    const float warmest = gpu::warmestCelsius(climate) - cooling;
    const float coldest = gpu::coldestCelsius(climate) - cooling;
    if (koppen.front() == 'E') return koppen;
    if (warmest < 10) return warmest < 0 ? "EF" : "ET";
    if (koppen.front() == 'A' && coldest < 18) return koppen[1] == 'w' ? "Cwb" : "Cfb";
    if (koppen.front() == 'C' && coldest < -3) return {'D', koppen[1], warmest < 14 ? 'c' : 'b'};
    return koppen;
}

}  // namespace verdure
