#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// Gives a scene whose data are open its relief and its land layers. This is the one place that decides how
/// the land of a planet differs from that of a region.
void chooseLand(Scene& scene);

}  // namespace verdure
