#include "render/view/lens.hpp"

#include <fmt/core.h>

#include "render/request/values.hpp"

namespace verdure {

ivec2 pictureSize(const Request& request) {
    const ivec2 usual = request.frames ? ivec2(640, 360) : ivec2(1280, 720);
    return {request.widthPixels.value_or(usual.x), request.heightPixels.value_or(usual.y)};
}

void checkPictureSize(const Request& request, const RequestLimits& limits) {
    const ivec2 size = pictureSize(request);
    const Argument longer{size.x >= size.y ? "width" : "height"};
    if (const int side = std::max(size.x, size.y); side > limits.sidePixels) {
        longer.fail(fmt::format("{} pixels is over the limit of {} a side", side, limits.sidePixels));
    }
    if (1e-6 * size.x * size.y > limits.megapixels) {
        longer.fail(
            fmt::format("{} by {} is over the limit of {} megapixels", size.x, size.y, limits.megapixels));
    }
    if (1e-6 * size.x * size.y * request.frames.value_or(1) > limits.megapixels) {
        Argument{"frames"}.fail(
            fmt::format("{} frames of {} by {} are over the limit of {} megapixels in all",
                        request.frames.value_or(1), size.x, size.y, limits.megapixels));
    }
}

double focalLengthPixels(const Request& request) {
    constexpr double kFrameWidthMillimetres = 36;
    const dvec2 size = pictureSize(request);
    if (request.focalLengthMillimetres)
        return size.x * *request.focalLengthMillimetres / kFrameWidthMillimetres;
    if (request.hfovDegrees) return size.x / 2 / std::tan(glm::radians(*request.hfovDegrees) / 2);
    return size.y / 2 / std::tan(glm::radians(request.fovDegrees.value_or(45)) / 2);
}

Camera cameraWithLens(const Request& request, double distanceMetres) {
    Camera camera{.orthographic = request.projection == Projection::Orthographic,
                  .pixelScale = focalLengthPixels(request),
                  .sizePixels = pictureSize(request),
                  .principalPoint = dvec2(pictureSize(request)) / 2.0};
    if (request.spanMetres) {
        if (!camera.orthographic) Argument{"span"}.fail("it needs projection=orthographic");
        camera.pixelScale = camera.sizePixels.x / *request.spanMetres;
    } else if (camera.orthographic) {
        camera.pixelScale /= distanceMetres;
    }
    return camera;
}

void aim(Camera& camera, dvec2 ahead, double pitchDegrees, double rollDegrees) {
    // The sine of the complement is exactly 0 for a camera that looks straight down; a cosine is not.
    const double level = std::sin(glm::radians(90 - std::abs(pitchDegrees)));
    camera.forward = {level * ahead, std::sin(glm::radians(pitchDegrees))};
    const dvec3 right(ahead.y, -ahead.x, 0);
    const dvec3 up = glm::cross(right, camera.forward);
    const double roll = glm::radians(rollDegrees);
    camera.right = std::cos(roll) * right - std::sin(roll) * up;
    camera.up = std::cos(roll) * up + std::sin(roll) * right;
}

}  // namespace verdure
