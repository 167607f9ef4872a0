#pragma once

#include <array>
#include <vector>

#include "render/species/growth/skeleton.hpp"

namespace verdure {

/// A card for each spray, each showing one design of the spray texture. `opacity` is about how much
/// light the middle of a card stops. With `joinsSprays`, the enlarged cards of the coarse levels show boughs.
PlantPart meshSprays(const std::vector<Spray>& sprays, int material, float opacity,
                     const std::array<size_t, kMeshLevels>& triangles, bool joinsSprays);

}  // namespace verdure
