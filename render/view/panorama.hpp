// Panoramas and fisheyes. They are drawn as a few plain views from one eye, which are called faces.
#pragma once

#include "render/view/view.hpp"

namespace verdure {

/// The lens of a request whose projection is panoramic. `camera` has the picture's pose and size.
Panorama panoramaOf(const Request& request, const Camera& camera);

/// The faces that hold all that a panorama sees, at a scale, and with `marginPixels` more on every side.
std::vector<Camera> facesOf(const Panorama& panorama, const Camera& camera, double pixelsPerRadian,
                            int marginPixels);

/// A plain view for each face of a panorama. Any other view is its own only face.
std::vector<View> faceViewsOf(const View& view);

/// The view that draws one pixel of another, exactly as the whole picture has it.
View narrowedToPixel(View whole, ivec2 pixel);

/// The unit vector, in the world, along which a point of a panorama looks. Pixels' centres lie at halves.
dvec3 directionAt(const View& view, dvec2 pixel);

/// False for the corners outside a fisheye's circle.
bool isInField(const View& view, dvec2 pixel);

/// The index of the face that shows a direction.
size_t faceAlong(const Panorama& panorama, const dvec3& direction);

/// The point of the world that a pixel shows, from its value in the depth layer. It serves every projection.
dvec3 worldAt(const View& view, ivec2 pixel, double depthMetres);

bool isUpwardFisheye(const View& view);

}  // namespace verdure
