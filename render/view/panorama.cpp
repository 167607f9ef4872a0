#include "render/view/panorama.hpp"

#include "render/view/lens.hpp"

namespace verdure {
namespace {

/// At a smaller scale, a face's margin would reach almost to a right angle from its axis.
constexpr double kLeastPixelsPerRadian = 8;
/// A face of a cylinder spans no more than this. A wider one would waste pixels above and below its middle.
constexpr double kWidestSectorRadians = kPi / 4;

/// What a face sees. Its box holds the tangents of angles from its axis, with y down.
struct Outline {
    dvec3 forward;
    dvec3 up;
    Box2 tangents{dvec2(-1), dvec2(1)};
};

std::vector<Outline> cubeRound(const Camera& camera) {
    return {{camera.forward, camera.up}, {camera.right, camera.up},    {-camera.forward, camera.up},
            {-camera.right, camera.up},  {camera.up, -camera.forward}, {-camera.up, camera.forward}};
}

std::vector<Outline> prismRound(const Camera& camera, dvec2 fieldRadians) {
    const int count = std::max(static_cast<int>(std::ceil(fieldRadians.x / kWidestSectorRadians - 1e-9)), 1);
    const double sector = fieldRadians.x / count;
    const dvec2 half(std::tan(sector / 2), std::tan(fieldRadians.y / 2) / std::cos(sector / 2));
    std::vector<Outline> outlines;
    for (int index = 0; index < count; ++index) {
        const double turn = (index + 0.5) * sector - fieldRadians.x / 2;
        outlines.push_back(
            {std::cos(turn) * camera.forward + std::sin(turn) * camera.right, camera.up, {-half, half}});
    }
    return outlines;
}

/// The parts of a cube that lie within an angle of the camera's axis.
std::vector<Outline> cubeWithin(const Camera& camera, double radians) {
    if (radians <= kPi / 4)
        return {{camera.forward, camera.up, {dvec2(-std::tan(radians)), dvec2(std::tan(radians))}}};
    // The circle reaches furthest down a side in its middle or, once past a right angle, at its edges.
    const double lowest = -(radians > kPi / 2 ? std::numbers::sqrt2 : 1) / std::tan(radians);
    if (lowest > 1 || radians >= kPi) return cubeRound(camera);
    std::vector<Outline> outlines{{camera.forward, camera.up}};
    for (const dvec3& side : {camera.up, camera.right, -camera.up, -camera.right})
        outlines.push_back({side, camera.forward, {dvec2(-1), {1, lowest}}});
    return outlines;
}

std::vector<Outline> outlinesOf(const Panorama& panorama, const Camera& camera) {
    if (panorama.projection == Projection::Fisheye) return cubeWithin(camera, panorama.fieldRadians.x / 2);
    if (panorama.projection == Projection::Cylindrical) return prismRound(camera, panorama.fieldRadians);
    return cubeRound(camera);
}

/// Radians from the middle of the picture, to the right and up. Up a cylinder, it is the angle's tangent.
dvec2 fromMiddle(const View& view, dvec2 pixel) {
    return dvec2(1, -1) * (pixel - view.camera.principalPoint) / view.panorama.value().pixelsPerRadian;
}

dvec2 pixelsPerRadianOf(Projection projection, dvec2 fieldRadians, dvec2 sizePixels) {
    if (projection == Projection::Fisheye) return std::min(sizePixels.x, sizePixels.y) / fieldRadians;
    if (projection == Projection::Cylindrical) fieldRadians.y = 2 * std::tan(fieldRadians.y / 2);
    return sizePixels / fieldRadians;
}

}  // namespace

Panorama panoramaOf(const Request& request, const Camera& camera) {
    Panorama panorama{request.projection.value(), panoramaFieldRadians(request)};
    const dvec2 scales = pixelsPerRadianOf(panorama.projection, panorama.fieldRadians, camera.sizePixels);
    panorama.pixelsPerRadian = scales;
    // The lesser scale keeps the faces of a stretched picture from having far more pixels than it has.
    panorama.faces = facesOf(panorama, camera, std::max(std::min(scales.x, scales.y), kLeastPixelsPerRadian),
                             Panorama::kMarginPixels);
    return panorama;
}

std::vector<Camera> facesOf(const Panorama& panorama, const Camera& camera, double pixelsPerRadian,
                            int marginPixels) {
    std::vector<Camera> faces;
    for (const auto& [forward, up, tangents] : outlinesOf(panorama, camera)) {
        const ivec2 first = ivec2(glm::floor(tangents.min * pixelsPerRadian)) - marginPixels;
        const ivec2 end = ivec2(glm::ceil(tangents.max * pixelsPerRadian)) + marginPixels;
        faces.push_back({.eye = camera.eye,
                         .right = glm::cross(forward, up),
                         .up = up,
                         .forward = forward,
                         .pixelScale = pixelsPerRadian,
                         .sizePixels = glm::max(end - first, 1),
                         .principalPoint = -first});
    }
    return faces;
}

std::vector<View> faceViewsOf(const View& view) {
    if (!view.panorama) return {view};
    View plain = view;
    plain.panorama.reset();
    // A report comes with the instances, and it measures the canopy by the classes.
    if (isUpwardFisheye(view) && view.layers.contains(Layer::Instance)) plain.layers.insert(Layer::Class);
    std::vector<View> views;
    for (const Camera& face : view.panorama->faces) {
        plain.camera = face;
        views.push_back(plain);
    }
    return views;
}

View narrowedToPixel(View whole, ivec2 pixel) {
    if (whole.panorama) {
        const dvec3 direction = directionAt(whole, dvec2(pixel) + 0.5);
        const Camera face = whole.panorama->faces[faceAlong(*whole.panorama, direction)];
        const ivec2 inFace = glm::floor(face.pixelAlong(direction));
        whole.panorama->faces = {face.window(glm::clamp(inFace, ivec2(0), face.sizePixels - 1), {1, 1})};
    }
    whole.camera = whole.camera.window(pixel, {1, 1});
    return whole;
}

dvec3 directionAt(const View& view, dvec2 pixel) {
    const Camera& camera = view.camera;
    const Projection projection = view.panorama.value().projection;
    const dvec2 at = fromMiddle(view, pixel);
    if (projection == Projection::Fisheye) {
        const double angle = std::max(glm::length(at), 1e-12);
        return std::cos(angle) * camera.forward +
               std::sin(angle) / angle * (at.x * camera.right + at.y * camera.up);
    }
    const dvec3 level = std::cos(at.x) * camera.forward + std::sin(at.x) * camera.right;
    if (projection == Projection::Cylindrical) return glm::normalize(level + at.y * camera.up);
    return std::cos(at.y) * level + std::sin(at.y) * camera.up;
}

bool isInField(const View& view, dvec2 pixel) {
    const Panorama& panorama = view.panorama.value();
    return panorama.projection != Projection::Fisheye ||
           glm::length(fromMiddle(view, pixel)) <= panorama.fieldRadians.x / 2;
}

size_t faceAlong(const Panorama& panorama, const dvec3& direction) {
    const auto nearness = [&](const Camera& face) { return glm::dot(face.forward, direction); };
    return std::ranges::max_element(panorama.faces, {}, nearness) - panorama.faces.begin();
}

dvec3 worldAt(const View& view, ivec2 pixel, double depthMetres) {
    const dvec2 centre = dvec2(pixel) + 0.5;
    return view.panorama ? view.camera.eye + depthMetres * directionAt(view, centre)
                         : view.camera.unproject(centre, depthMetres);
}

bool isUpwardFisheye(const View& view) {
    constexpr double kLeastSine = 0.9998;  // About a degree from the zenith.
    return view.panorama && view.panorama->projection == Projection::Fisheye &&
           view.camera.forward.z > kLeastSine;
}

}  // namespace verdure
