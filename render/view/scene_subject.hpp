#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// The part of a local scene that its first view should show, in the ground space. That is the whole of it,
/// unless most is water or lies beyond one of its rasters. It is then the largest stretch of land that they
/// all cover.
Box2 subjectOfLocalScene(const Scene& scene);

/// 1 at the points that all the scene's rasters cover, and 0 elsewhere.
std::vector<float> coveredByAll(const Scene& scene, std::span<const dvec2> points, double spacingMetres);

}  // namespace verdure
