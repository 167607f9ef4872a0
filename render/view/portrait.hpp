// One plant alone on level ground, framed and lit.
#pragma once

#include "render/scene/scene.hpp"
#include "render/view/view.hpp"

namespace verdure {

/// A scene that holds one species. Its plant appears once it is posed.
std::shared_ptr<const Scene> openPortrait(Species species);

/// The same scene with the plant that a request's `variant`, `form`, `plant_height` and `seed` ask for.
std::shared_ptr<const Scene> posePortrait(const std::shared_ptr<const Scene>& portrait,
                                          const Request& request);

/// Fills the picture with a posed plant from any angle, unless the request places the camera itself.
View portraitView(const Scene& posed, const Request& request, const RequestLimits& limits = {});

}  // namespace verdure
