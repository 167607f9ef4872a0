#pragma once

#include "render/terrain/height_field.hpp"

namespace verdure {

/// The distance to the edge of the land that a region's classes describe. It is otherwise like
/// metresOutsideData.
inline std::vector<float> metresOutsideClasses(const Scene& scene, std::span<const dvec2> points,
                                               double spacingMetres, vec2 rangeMetres) {
    std::vector<float> metres = scene.classes->metresOutside(points, spacingMetres, rangeMetres);
    if (scene.firstLayer() == scene.classes.get()) return metres;
    std::ranges::transform(metres, metresOutsideData(scene, points, spacingMetres, rangeMetres),
                           metres.begin(), std::ranges::max);
    return metres;
}

}  // namespace verdure
