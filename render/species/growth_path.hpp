#pragma once

#include "render/species/species.hpp"

namespace verdure {

/// The heights of one plant, or of one stand, through the years. They count from the year in which its
/// height is known.
class GrowthPath {
public:
    /// The path of something that stays as it is.
    explicit GrowthPath(float heightMetres = 0) : finalMetres_(heightMetres) {}
    /// What is nearly as tall as `finalMetres` already, or taller, still has a little left to grow.
    GrowthPath(const HeightCurve& curve, float heightMetres, float finalMetres);

    /// It is 0 before the plant sprouted.
    float metresAfter(float years) const;
    /// It is negative for a height that the plant has passed, and infinite for one that it never reaches.
    float yearsUntil(float heightMetres) const;
    float ageYears() const { return -yearsUntil(0); }

    /// Nothing grows by more than this factor past the final height that it was given.
    static constexpr float kMostOvershoot = 1.08F;

private:
    HeightCurve curve_{0, 1};
    float finalMetres_;
    float left_ = 0;  ///< The curve's exp(-rate × age).
};

}  // namespace verdure
