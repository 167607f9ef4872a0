// The density map: the share of the ground that crowns cover, seen from above.
#pragma once

#include <span>
#include <vector>

#include "render/scene/scene.hpp"

namespace verdure {

/// Places in the ground space, with the ground's shape at each.
struct Sites {
    std::span<const dvec2> points;
    std::span<const float> heights;
    std::span<const vec2> gradients;
    double spacingMetres;  ///< The finest detail wanted.
};

constexpr float kMaxCover = 0.97F;  ///< Full cover would take infinitely many trees.

std::vector<float> treeCover(const Scene& scene, const Sites& sites);

/// The mean cover around the ground that shows from above. Where trees stand in groves and woods too small
/// for the spacing, most of that ground lies between them, so it is less than `cover`.
float coverAroundGaps(const Scene& scene, float cover, double spacingMetres);

}  // namespace verdure
