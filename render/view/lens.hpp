#pragma once

#include "render/request/request.hpp"
#include "render/view/camera.hpp"

namespace verdure {

/// Whether a request is for a panorama or a fisheye.
bool isPanoramic(const Request& request);

/// Throws InputError, naming the parameter, for a lens that the request's projection cannot have.
void checkLens(const Request& request);

ivec2 pictureSize(const Request& request);

/// What a panorama sees across and down. A fisheye's circle has the same for both.
dvec2 panoramaFieldRadians(const Request& request);

/// Throws InputError, naming width, height or frames, if the picture would be too large.
void checkPictureSize(const Request& request, const RequestLimits& limits);

double focalLengthPixels(const Request& request);

/// A camera at the origin, with a request's size and projection. An orthographic one with no span
/// sees as much as the lens would at `distanceMetres`.
Camera cameraWithLens(const Request& request, double distanceMetres);

/// `ahead` is the level unit vector that the camera faces before it is pitched.
void aim(Camera& camera, dvec2 ahead, double pitchDegrees, double rollDegrees);

/// The `ahead` of a camera. If that looks straight up or down, its roll counts as a turn.
dvec2 aheadOf(const Camera& camera);

}  // namespace verdure
