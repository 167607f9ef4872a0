// Relief finer than a DEM's cells, or than noise terrain's last octave.
#pragma once

#include <span>
#include <vector>

#include "render/scene/scene.hpp"

namespace verdure {

/// The most that they raise or lower the ground.
constexpr float kMaxHummockMetres = 3.7F;

/// Metres to add to the land's `heights`: 0 at the centres of a DEM's cells. Empty where the spacing is too
/// wide for any, and on level ground.
std::vector<float> hummocks(const Scene& scene, std::span<const dvec2> points, std::span<const float> heights,
                            double spacingMetres);

}  // namespace verdure
