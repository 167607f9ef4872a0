#pragma once

#include "render/scene/scene.hpp"
#include "render/terrain/relief.hpp"

namespace verdure {

/// The bare land of a scene that is no planet.
std::shared_ptr<const Relief> reliefOfLocalScene(const Scene& scene);

/// Gives a scene whose data are open its relief and its land layers. This is the one place that decides how
/// the land of a planet differs from that of a local scene.
void chooseLand(Scene& scene);

}  // namespace verdure
