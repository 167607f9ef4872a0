#include "render/view/lens.hpp"

#include <fmt/core.h>

#include "render/request/values.hpp"

namespace verdure {
namespace {

/// A flat picture stretches its edges without bound as it nears 180 degrees, and so does a cylinder upwards.
constexpr double kWidestFlatDegrees = 170;

void refuse(bool given, const std::string& name, std::string_view problem) {
    if (given) Argument{name}.fail(problem);
}

/// The width over the height of a panorama that is given no more than one of them.
double usualAspectOf(const Request& request) {
    if (request.projection == Projection::Fisheye) return 1;
    if (request.projection == Projection::Equirectangular) return 2;
    return request.fovDegrees ? kPi / std::tan(glm::radians(*request.fovDegrees) / 2) : 4;
}

ivec2 panoramaSize(const Request& request) {
    constexpr double kMostPixels = 1e6;  // RequestLimits has the last word.
    const auto whole = [&](double pixels) {
        return static_cast<int>(std::clamp(pixels + 0.5, 1.0, kMostPixels));
    };
    const double aspect = usualAspectOf(request);
    const int usualWidth = request.frames ? 640 : (request.projection == Projection::Fisheye ? 1024 : 2048);
    const int width = request.widthPixels.value_or(
        request.heightPixels ? whole(*request.heightPixels * aspect) : usualWidth);
    return {width, request.heightPixels.value_or(whole(width / aspect))};
}

}  // namespace

bool isPanoramic(const Request& request) {
    return request.projection > Projection::Orthographic;
}

void checkLens(const Request& request) {
    const Projection projection = request.projection.value_or(Projection::Perspective);
    refuse(request.spanMetres && projection != Projection::Orthographic, "span",
           "it needs projection=orthographic");
    refuse(request.focalLengthMillimetres && isPanoramic(request), "focal_length",
           "a panorama or a fisheye has none; give fov, or hfov for a cylindrical picture");
    if (projection == Projection::Equirectangular) {
        refuse(
            request.setsFieldOfView(), request.fovDegrees ? "fov" : "hfov",
            "an equirectangular picture shows the whole sphere; ask for projection=cylindrical to see less");
    } else if (projection == Projection::Fisheye) {
        refuse(request.hfovDegrees.has_value(), "hfov", "a fisheye's picture is a circle; give fov");
    } else {
        refuse(
            request.fovDegrees > kWidestFlatDegrees, "fov",
            fmt::format("it may be at most {} degrees, except with projection=fisheye", kWidestFlatDegrees));
        refuse(request.hfovDegrees > kWidestFlatDegrees && projection != Projection::Cylindrical, "hfov",
               fmt::format("it may be at most {} degrees, except with projection=cylindrical",
                           kWidestFlatDegrees));
    }
}

dvec2 panoramaFieldRadians(const Request& request) {
    if (request.projection == Projection::Equirectangular) return {2 * kPi, kPi};
    if (request.projection == Projection::Fisheye)
        return dvec2(glm::radians(request.fovDegrees.value_or(180)));
    const double across = glm::radians(request.hfovDegrees.value_or(360));
    const dvec2 size = pictureSize(request);
    const double ofSquarePixels = glm::degrees(2 * std::atan(across * size.y / size.x / 2));
    return {across, glm::radians(request.fovDegrees.value_or(std::min(ofSquarePixels, kWidestFlatDegrees)))};
}

ivec2 pictureSize(const Request& request) {
    if (isPanoramic(request)) return panoramaSize(request);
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
    // This scale only keeps the eye clear of the ground, as far as the faces' near planes need.
    if (isPanoramic(request)) return std::max(size.x, size.y) / 4;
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

dvec2 aheadOf(const Camera& camera) {
    const bool vertical = dvec2(camera.forward) == dvec2(0);
    return vertical ? -camera.forward.z * camera.up : camera.forward;
}

}  // namespace verdure
