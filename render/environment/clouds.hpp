#pragma once

#include "render/environment/conditions.hpp"
#include "shaders/blocks.h"

namespace verdure {

/// One layer of cumulus, which closes into a sheet as its cover grows, and drifts with the wind.
/// On a map of a whole planet, which repeats, clouds scale with the map: its tiles differ in scale.
gpu::CloudBlock cloudsAround(const Weather& weather, const Wind& wind, uint32_t seed, double baseMetres,
                             const dvec3& eye, double repeatMetres = 0);

}  // namespace verdure
