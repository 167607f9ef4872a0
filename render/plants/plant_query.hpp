#pragma once

#include <functional>

#include "render/plants/plant.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

/// Visits, in a fixed order, the plants that stand both in a box of the ground space and on the
/// scene's data, until `visit` returns false.
void forEachPlant(const Scene& scene, uint32_t seed, const Box2& ground,
                  const std::function<bool(const Plant&)>& visit);

/// About how many plants that would visit, at a cost that does not grow with the box.
double estimatePlantCount(const Scene& scene, uint32_t seed, const Box2& ground);

/// Whether `counts` accepts more than `limit` of those plants, beyond doubt. It counts a growing sample of
/// the box until the answer is clear, and keeps no plant. A box too small to sample gives false.
bool surelyHoldsMore(const Scene& scene, uint32_t seed, const Box2& ground, double limit,
                     const std::function<bool(const Plant&)>& counts);

}  // namespace verdure
