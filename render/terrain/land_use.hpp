#pragma once

#include "render/scene/land/region_map.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

/// Whether a scene may have fields, towns, roads or shrubland. The tiles of any other have no image for them.
inline bool hasLandUse(const Scene& scene) {
    return scene.landCover || scene.file.roads || scene.ways[1] || scene.regions->settingAt({}).shrubs > 0;
}

}  // namespace verdure
