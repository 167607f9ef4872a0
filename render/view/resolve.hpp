#pragma once

#include "render/scene/scene.hpp"
#include "render/view/view.hpp"

namespace verdure {

/// The view that a request means, over the scene's defaults and the saved view that applies.
/// Throws InputError, naming the parameter, for what this scene or the limits rule out.
View resolveView(const Scene& scene, const Request& request, const RequestLimits& limits = {});

/// The scene in the year that a request means, over the scene's defaults and the saved view that applies.
std::shared_ptr<const Scene> sceneInYearOf(const std::shared_ptr<const Scene>& scene, const Request& request);
/// The same for a map or a table, to which no saved view applies.
std::shared_ptr<const Scene> mapInYearOf(const std::shared_ptr<const Scene>& scene, const Request& request);

/// Throws InputError, naming the file and the key, if one of the scene's own views cannot be resolved.
void checkSavedViews(const Scene& scene);

}  // namespace verdure
