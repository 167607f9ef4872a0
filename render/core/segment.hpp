#pragma once

#include <algorithm>

#include "render/core/math.hpp"

namespace verdure {

inline double distanceToSegment(dvec2 point, dvec2 from, dvec2 to) {
    const dvec2 edge = to - from;
    const double along = glm::dot(point - from, edge) / std::max(glm::dot(edge, edge), 1e-18);
    return glm::distance(point, from + edge * saturate(along));
}

}  // namespace verdure
