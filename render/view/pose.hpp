#pragma once

#include "render/request/request.hpp"
#include "render/scene/scene.hpp"
#include "render/view/camera.hpp"

namespace verdure {

struct PlacedCamera {
    Camera camera;
    dvec2 focus{0};  ///< The ground under the target or, with none, under the eye.
};

/// What to do when a target, a distance and angles put the eye inside a hill.
enum class BuriedEye : uint8_t { Refuse, Rise };

/// The camera, over a FlatSurface, of a request that has an eye or a target.
PlacedCamera placeCamera(const Scene& scene, const Request& request, BuriedEye buried);

/// An altitude above all of a scene's terrain and trees.
double clearAltitudeMetres(const Scene& scene);

}  // namespace verdure
