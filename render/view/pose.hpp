#pragma once

#include "render/geo/surface.hpp"
#include "render/request/request.hpp"
#include "render/scene/scene.hpp"
#include "render/view/camera.hpp"

namespace verdure {

struct PlacedCamera {
    std::shared_ptr<const Surface> surface;  ///< If it is curved, its summit is under the eye.
    Camera camera;
    dvec2 focus{0};            ///< The ground under the target or, with none, under the eye.
    double airlessMetres = 0;  ///< See View.
};

/// What to do when a target, a distance and angles put the eye inside a hill.
enum class BuriedEye : uint8_t { Refuse, Rise };

/// The camera of a request that has an eye or a target. A turn takes it round the target, and adds to its
/// heading.
PlacedCamera placeCamera(const Scene& scene, const Request& request, BuriedEye buried,
                         double turnDegrees = 0);

/// An altitude above all of a region's terrain and trees, or a planet's near a point.
double clearAltitudeMetres(const Scene& scene, dvec2 ground);

}  // namespace verdure
