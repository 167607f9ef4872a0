#pragma once

#include "render/scene/land/land_cover.hpp"

namespace verdure {

/// What the classes of a scene that has them say. Beyond the data, less and less is classed.
std::vector<ClassTraits> classTraitsAt(const Scene& scene, std::span<const dvec2> points,
                                       double spacingMetres);

}  // namespace verdure
