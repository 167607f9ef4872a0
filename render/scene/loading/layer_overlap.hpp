#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// Throws InputError if a raster lies off the scene. It says where each lies, and what would mend it.
void checkOverlaps(const Scene& scene, const GroundRaster& layer);

}  // namespace verdure
