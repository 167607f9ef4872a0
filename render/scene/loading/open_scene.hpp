#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// Opens all that a scene file names. Throws InputError, naming the file and the key, for anything that is
/// missing or broken.
std::shared_ptr<const Scene> openScene(std::string id, SceneFile file);

/// The rasters that a scene goes on reading after it has opened.
std::vector<const GroundRaster*> rastersOf(const Scene& scene);

}  // namespace verdure
