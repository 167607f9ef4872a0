#pragma once

#include <vector>

#include "render/core/math.hpp"

namespace verdure {

constexpr int kBillowTexels = 64;

/// A repeating volume that gives clouds their outlines. Its channels are round lumps on lumps, ragged wisps,
/// and two smooth fields that bend the wisps. Each has a mean of ½, and its whole range is ±3 deviations.
std::vector<u8vec4> makeBillows();

}  // namespace verdure
