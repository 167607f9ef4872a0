#pragma once

#include "render/environment/conditions.hpp"
#include "shaders/blocks.h"

namespace verdure {

/// The clouds of a day, without their light. They close into a deck as their cover grows, and drift with the
/// wind. `baseMetres` is where the lowest kinds begin.
/// On a map of a whole planet, which repeats, clouds scale with the map: its tiles differ in scale.
gpu::CloudBlock cloudsAround(const Weather& weather, const Wind& wind, uint32_t seed, double baseMetres,
                             const dvec3& eye, double repeatMetres = 0);

}  // namespace verdure
