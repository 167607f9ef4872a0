#pragma once

#include "render/request/request.hpp"
#include "render/view/camera.hpp"

namespace verdure {

ivec2 pictureSize(const Request& request);

/// Throws InputError, naming width, height or frames, if the picture would be too large.
void checkPictureSize(const Request& request, const RequestLimits& limits);

double focalLengthPixels(const Request& request);

/// A camera at the origin, with a request's size and projection. An orthographic one with no span
/// sees as much as the lens would at `distanceMetres`.
Camera cameraWithLens(const Request& request, double distanceMetres);

/// `ahead` is the level unit vector that the camera faces before it is pitched.
void aim(Camera& camera, dvec2 ahead, double pitchDegrees, double rollDegrees);

}  // namespace verdure
