#pragma once

#include <vector>

#include "render/core/math.hpp"

namespace verdure {

/// A repeating plan of the clouds, as a chain of mip levels. Its channels are heaps of many sizes, small
/// cells, fibres that run along x, and broad patches. Each is centred on ½, and its whole range is ±4
/// deviations. It is a layer of the ground's texture, since the ground reads it for shadows and has no
/// sampler to spare.
std::vector<u8vec4> makeCloudMap();

}  // namespace verdure
