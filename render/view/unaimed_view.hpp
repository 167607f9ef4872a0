#pragma once

#include "render/scene/scene.hpp"
#include "render/view/view.hpp"

namespace verdure {

/// A view with all but its surface and camera: the sun, season, wind and weather of a request, at a
/// point of the ground space and in its level frame. The request must already include the scene's defaults.
View unaimedViewAt(const Scene& scene, const Request& request, dvec2 ground);

/// The same, with the sun and the wind turned into a surface's world.
View unaimedViewOn(std::shared_ptr<const Surface> surface, const Scene& scene, const Request& request,
                   dvec2 ground);

}  // namespace verdure
