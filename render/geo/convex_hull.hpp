#pragma once

#include "render/geo/area.hpp"

namespace verdure {

/// Its corners, in order round it. Points that lie on one line give that line's ends.
Ring convexHull(std::span<const dvec2> points);

}  // namespace verdure
