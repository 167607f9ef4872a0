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
Camera windowOnWater(const WaterInView& piece, float levelMetres) {
    const Camera& camera = piece.camera;
    const Box2 picture = Box2{dvec2(0), dvec2(camera.sizePixels)}.grown(kPastPicturePixels);
    Box2 shown;
    for (const SeenWater& water : piece.waters) {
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

std::optional<float> reflectingLevelOf(std::span<const WaterInView> pieces) {
    const Camera& camera = pieces.front().camera;
    const auto isSteep = [](const WaterInView& piece) { return piece.camera.forward.z < -kSteepestSine; };
    if (camera.orthographic || std::ranges::all_of(pieces, isSteep)) return std::nullopt;
    const Frustum frustum(camera);
    std::set<Quad> counted;  // Several pieces may see one quad.
    std::map<float, double> pixelsByLevel;
    for (const WaterInView& piece : pieces) {
        for (const SeenWater& water : piece.waters) {
            if (counted.insert(water.quad).second)
                pixelsByLevel[water.levelMetres] += pixelsOf(water, frustum);
        }
    }
    const auto most =
        std::ranges::max_element(pixelsByLevel, {}, [](const auto& level) { return level.second; });
    if (most == pixelsByLevel.end() || most->second < kLeastWaterPixels) return std::nullopt;
    return most->first;
}

/// Widens a window until its mirrored pixels, which start from the bottom left, line up with another's.
Camera inStepWith(const Camera& window, const Camera& other) {
    const auto bottomLeft = [](const Camera& camera) {
        return dvec2(0, camera.sizePixels.y) - camera.principalPoint;
    };
    const ivec2 odd = ivec2(glm::round(bottomLeft(window) - bottomLeft(other))) & (kShrink - 1);
    return window.window({-odd.x, 0}, window.sizePixels + odd);
}

void placeTogether(std::span<std::optional<Mirror>> mirrors) {
    Box2 principalPoints;
    for (const std::optional<Mirror>& mirror : mirrors) {
        if (mirror) principalPoints.add(mirror->camera.principalPoint);
    }
    for (std::optional<Mirror>& mirror : mirrors) {
        if (mirror) mirror->originPixels = glm::round(principalPoints.max - mirror->camera.principalPoint);
    }
}

}  // namespace

std::vector<std::optional<Mirror>> mirrorsFor(std::span<const WaterInView> pieces) {
    std::vector<std::optional<Mirror>> mirrors(pieces.size());
    const std::optional<float> level = reflectingLevelOf(pieces);
    std::optional<Camera> firstWindow;
    for (size_t index = 0; level && index < pieces.size(); ++index) {
        if (std::ranges::count(pieces[index].waters, *level, &SeenWater::levelMetres) == 0) continue;
        const Camera window = windowOnWater(pieces[index], *level);
        if (!firstWindow) firstWindow = window;
        mirrors[index] = Mirror{*level, cameraUnder(inStepWith(window, *firstWindow), *level)};
    }
    placeTogether(mirrors);
    return mirrors;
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
