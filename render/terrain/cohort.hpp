#pragma once

#include "render/inventory/tree_index.hpp"
#include "render/species/growth_path.hpp"

namespace verdure {

/// Of a stand's trees, this share dies each year of other causes than crowding.
constexpr float kDeathsPerYear = 0.002F;

/// The optical depth of crowns from above, for which cover = 1 - exp(-depth).
inline float depthOfCover(float cover) {
    return -std::log(std::max(1 - cover, 0.01F));
}
inline float coverOfDepth(float depth) {
    return 1 - std::exp(-depth);
}

/// Trees that grow up together. Their crowns widen until they fill the room that the site gives them. From
/// then on the weakest die as fast as the rest spread, which is close to Reineke's (1933) rule.
class Cohort {
public:
    /// `depthAtOneMetre` is the depth that all its crowns would have at a height of one metre.
    Cohort(float year, const GrowthPath& growth, float depthAtOneMetre, float fullDepth)
        : year_(year), growth_(growth), depthAtOneMetre_(depthAtOneMetre), fullDepth_(fullDepth) {}

    /// A crown's width goes as its height to the power of three quarters.
    static float crownAreaFactor(float heightMetres) { return heightMetres * std::sqrt(heightMetres); }

    float year() const { return year_; }
    const GrowthPath& growth() const { return growth_; }
    float metresIn(float year) const { return growth_.metresAfter(year - year_); }

    /// That of its living crowns.
    float depthIn(float year) const {
        return std::min(alive_ * uncrowdedDepthIn(year), fullDepth_) *
               std::exp(-kDeathsPerYear * std::max(year - year_, 0.0F));
    }

    void thin(float year, float keptShare) {
        alive_ = std::min(alive_, fullDepth_ / std::max(uncrowdedDepthIn(year), 1e-9F));
        depthAtOneMetre_ *= keptShare;
    }

    /// When crowding kills a tree. `vitality` is the share of the crowns that belong to weaker trees.
    float yearOfCrowdingOut(float vitality) const {
        const float factor = fullDepth_ / std::max(depthAtOneMetre_ * (1 - vitality), 1e-9F);
        return year_ + growth_.yearsUntil(std::cbrt(square(factor)));
    }

private:
    float uncrowdedDepthIn(float year) const { return depthAtOneMetre_ * crownAreaFactor(metresIn(year)); }

    float year_;
    GrowthPath growth_;
    float depthAtOneMetre_;
    float fullDepth_;
    float alive_ = 1;  ///< The share that crowding had spared by the last thinning.
};

}  // namespace verdure
