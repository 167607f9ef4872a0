#include "render/frame/mirror.hpp"

#include <map>

namespace verdure {
namespace {

constexpr int kShrink = 2;
constexpr double kPastPicturePixels = 16;
/// How far ripples move a reflection, across the picture and up it.
constexpr dvec2 kRippleRadians{0.05, 0.2};
/// Less water than this is not worth a second picture.
constexpr double kLeastWaterPixels = 400;
/// From more steeply above, water reflects 2%, and nearly all of that is sky.
constexpr double kSteepestSine = 0.85;

double pixelsOf(const SeenWater& water, const Frustum& frustum) {
    const dvec3 toEye = frustum.camera().eye - water.bounds.centre();
    const double distance = std::max(glm::length(toEye), glm::length(water.bounds.size()) / 3);
    return water.areaSquareMetres * square(frustum.pixelsPerMetre(distance)) * toEye.z / distance;
}

/// The part of the picture that shows water of one level, with room for what its ripples bring into view.
Camera windowOnWater(const FramePlan& plan, float levelMetres) {
    const Camera& camera = plan.camera;
    const Box2 picture = Box2{dvec2(0), dvec2(camera.sizePixels)}.grown(kPastPicturePixels);
    Box2 shown;
    for (const SeenWater& water : plan.waters) {
        for (int corner = 0; corner < Box3::kCorners && water.levelMetres == levelMetres; ++corner) {
            const dvec3 seen = camera.project(water.bounds.corner(corner));
            const dvec2 reach = kRippleRadians * camera.pixelScale;
            shown.add(seen.z > 0 ? dvec2(seen) - reach : picture.min);
            shown.add(seen.z > 0 ? dvec2(seen) + reach : picture.max);
        }
    }
    const ivec2 first(picture.nearest(shown.min));
    return camera.window(first, glm::max(ivec2(picture.nearest(shown.max)) - first, kShrink));
}

dvec3 mirrored(const dvec3& direction) {
    return {direction.x, direction.y, -direction.z};
}

Camera cameraUnder(const Camera& camera, double levelMetres) {
    return {.eye = {dvec2(camera.eye), 2 * levelMetres - camera.eye.z},
            .right = mirrored(camera.right),
            .up = -mirrored(camera.up),
            .forward = mirrored(camera.forward),
            .pixelScale = camera.pixelScale / kShrink,
            .sizePixels = camera.sizePixels / kShrink,
            .principalPoint = dvec2(camera.principalPoint.x, camera.sizePixels.y - camera.principalPoint.y) /
                              double{kShrink}};
}

}  // namespace

std::optional<Mirror> mirrorFor(const FramePlan& plan) {
    if (plan.camera.orthographic || plan.camera.forward.z < -kSteepestSine) return std::nullopt;
    const Frustum frustum(plan.camera);
    std::map<float, double> pixelsByLevel;
    for (const SeenWater& water : plan.waters) pixelsByLevel[water.levelMetres] += pixelsOf(water, frustum);
    const auto most = std::max_element(pixelsByLevel.begin(), pixelsByLevel.end(),
                                       [](const auto& a, const auto& b) { return a.second < b.second; });
    if (most == pixelsByLevel.end() || most->second < kLeastWaterPixels) return std::nullopt;
    return Mirror{most->first, cameraUnder(windowOnWater(plan, most->first), most->first)};
}

gpu::MirrorBlock describeMirror(const Mirror& mirror, const Camera& camera) {
    const Camera& under = mirror.camera;
    const dvec2 size = under.sizePixels;
    return {.scale = under.pixelScale / size,
            .principalPoint = under.principalPoint / size,
            .levelMetres = static_cast<float>(mirror.levelMetres - camera.eye.z),
            .present = 1};
}

}  // namespace verdure
