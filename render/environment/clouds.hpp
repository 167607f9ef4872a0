#pragma once

#include "render/environment/conditions.hpp"
#include "shaders/blocks.h"

namespace verdure {

/// One layer of cumulus, which closes into a sheet as its cover grows, and drifts with the wind.
gpu::CloudBlock cloudsAround(const Weather& weather, const Wind& wind, uint32_t seed, double baseMetres,
                             const dvec3& eye);

}  // namespace verdure
