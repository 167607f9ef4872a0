#pragma once

#include "render/environment/conditions.hpp"
#include "shaders/blocks.h"

namespace verdure {

/// The nearest frequency with a whole number of cycles, and at least one, in the wind's period, if it has
/// one. What stands still stays so.
double loopingHertz(double hertz, const Wind& wind);

/// Wind is a formula of place and time. Its phases are worked out here, in doubles, for places near `eye`.
gpu::WindBlock windAround(const Wind& wind, uint32_t seed, const dvec3& eye);

}  // namespace verdure
