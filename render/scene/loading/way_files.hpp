#pragma once

#include "render/scene/land/ways.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

/// The roads and rivers that a scene's file names. It is null if it names none. `shift` is that of
/// ScenePlace.
std::shared_ptr<const WayNetwork> readWays(const Scene& scene, dvec2 shift);

}  // namespace verdure
