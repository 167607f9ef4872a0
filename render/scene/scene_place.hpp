#pragma once

#include "render/geo/crs.hpp"

namespace verdure {

/// Where a scene lies on Earth.
struct ScenePlace {
    Crs crs;
    Box2 bounds;
    dvec2 centreLonLat;
    dvec2 shift{0};  ///< From the coordinates of a file with no CRS to the scene's.
};

}  // namespace verdure
