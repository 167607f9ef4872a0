#pragma once

#include "render/geo/surface.hpp"
#include "render/terrain/sun_tile.hpp"

namespace verdure {

/// The sun as the ground space sees it near a quad. Empty if the quad is too large to show shadows.
std::optional<SunRays> sunRaysOver(const Scene& scene, const Surface& surface, const dvec3& toSunInWorld,
                                   const Quad& quad);

}  // namespace verdure
