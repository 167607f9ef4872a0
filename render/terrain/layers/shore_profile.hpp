// The water's depth near a shore.
#pragma once

#include "render/scene/land/shore_field.hpp"
#include "render/terrain/land_field.hpp"

namespace verdure {

/// These are in spacings. The first is nearly the way from a sample to its farthest neighbour, and the second
/// is the way from the shore to where the bed has its true depth.
constexpr float kLongestStep = 1.3F;
constexpr float kStraightSteps = 2.5F;

/// Interpolation finds the shore only if the samples on both sides lie on one straight line, within
/// kDryMetres. So, near the shore, this puts them on one, as steep as the bed if the spacing allows.
inline float acrossShore(float depthMetres, float shoreMetres, float slope, double spacingMetres) {
    const auto spacing = static_cast<float>(spacingMetres);
    if (spacing == 0) return std::max(depthMetres, -kDryMetres);
    const float straight = shoreMetres * std::min(slope, kDryMetres / (kLongestStep * spacing));
    return std::max(
        glm::mix(straight, depthMetres, glm::smoothstep(spacing, kStraightSteps * spacing, shoreMetres)),
        -kDryMetres);
}

/// DEMs hold no bed, so it shelves away from the shore.
inline float shelvingDepth(float shoreMetres, double spacingMetres) {
    constexpr float kDeepestMetres = 15;
    constexpr float kShallowsSlope = 0.1F;
    if (shoreMetres == Shore::kInland) return -kDryMetres;
    const float shelving = shoreMetres * (kShallowsSlope + 0.002F * std::max(shoreMetres, 0.0F));
    const float depth =
        shoreMetres > 0 ? kDeepestMetres * (1 - std::exp(-shelving / kDeepestMetres)) : shelving;
    return acrossShore(depth, shoreMetres, kShallowsSlope, spacingMetres);
}

}  // namespace verdure
