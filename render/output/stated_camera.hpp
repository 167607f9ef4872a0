// A camera as reports and datasets state it.
#pragma once

#include "render/scene/scene.hpp"
#include "render/view/view.hpp"

namespace verdure {

/// A view's camera in the world that matrices are stated for. That is the scene's ground space or, on a
/// globe, metres east, north and up from the sea under the eye of `reference`.
Camera cameraInStatedWorld(const Scene& scene, const View& view, const View& reference);

/// It has OpenCV's axes: x right, y down and z forward.
dmat4 cameraFromWorld(const Camera& camera);

}  // namespace verdure
