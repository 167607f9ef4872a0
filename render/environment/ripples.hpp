#pragma once

#include "render/environment/conditions.hpp"
#include "shaders/blocks.h"

namespace verdure {

/// The waves that a wind raises on a lake, with their phases at the eye.
gpu::RippleBlock ripplesAround(const Wind& wind, const dvec3& eye);

}  // namespace verdure
