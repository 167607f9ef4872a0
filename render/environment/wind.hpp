#pragma once

#include "render/environment/conditions.hpp"
#include "shaders/blocks.h"

namespace verdure {

/// Wind is a formula of place and time. Its phases are worked out here, in doubles, for places near `eye`.
gpu::WindBlock windAround(const Wind& wind, uint32_t seed, const dvec3& eye);

}  // namespace verdure
