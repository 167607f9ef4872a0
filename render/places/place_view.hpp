#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// An aerial view of a point, in a scene whose CRS is longitude and latitude. The eye is high enough to see
/// the point from every side, so a request may give any other heading.
Request placeView(const Scene& scene, dvec2 lonLat);

}  // namespace verdure
