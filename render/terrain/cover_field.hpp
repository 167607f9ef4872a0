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

/// From 0 where trees can stand to 1 on a cliff, by the ground's rise over its run.
inline float cliffShareAt(float slope) {
    return glm::smoothstep(0.85F, 1.25F, slope);
}

std::vector<float> treeCover(const Scene& scene, const Sites& sites);

}  // namespace verdure
