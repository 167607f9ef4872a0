#pragma once

#include <cmath>
#include <span>

#include "render/core/math.hpp"

namespace verdure {

/// Gives the values a mean of 0 and a deviation of 1.
inline void standardise(std::span<float> values) {
    dvec2 sums(0);
    for (const double value : values) sums += dvec2(value, value * value);
    const dvec2 means = sums / static_cast<double>(values.size());
    const double deviation = std::sqrt(means.y - square(means.x));
    for (float& value : values) value = static_cast<float>((value - means.x) / deviation);
}

}  // namespace verdure
