#include "render/species/growth_path.hpp"

#include <algorithm>

namespace verdure {

GrowthPath::GrowthPath(const HeightCurve& curve, float heightMetres, float finalMetres)
    : curve_(curve),
      finalMetres_(std::max({finalMetres, kMostOvershoot * heightMetres, 1e-3F})),
      left_(1 - std::pow(heightMetres / finalMetres_, 1 / curve.shape)) {}

float GrowthPath::metresAfter(float years) const {
    return finalMetres_ *
           std::pow(std::max(1 - left_ * std::exp(-curve_.ratePerYear * years), 0.0F), curve_.shape);
}

float GrowthPath::yearsUntil(float heightMetres) const {
    constexpr float kNever = std::numeric_limits<float>::infinity();
    if (heightMetres >= finalMetres_) return kNever;
    if (left_ == 0) return -kNever;
    return std::log(left_ / (1 - std::pow(heightMetres / finalMetres_, 1 / curve_.shape))) /
           curve_.ratePerYear;
}

}  // namespace verdure
