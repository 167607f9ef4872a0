#pragma once

#include "render/terrain/sun_tile.hpp"
#include "render/view/view.hpp"

namespace verdure {

/// A view's sun as the ground space sees it near a quad. Empty if the quad is too large to show shadows.
std::optional<SunRays> sunRaysOver(const Scene& scene, const View& view, const Quad& quad);

}  // namespace verdure
