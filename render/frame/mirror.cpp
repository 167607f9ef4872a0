#include "render/frame/mirror.hpp"

#include <map>

namespace verdure {
namespace {

constexpr int kShrink = 2;
constexpr int kRippleMarginPixels = 16;
/// Less water than this is not worth a second picture.
constexpr double kLeastWaterPixels = 400;
/// From more steeply above, water reflects 2%, and nearly all of that is sky.
constexpr double kSteepestSine = 0.85;

double waterPixels(const TerrainPiece& piece, const Frustum& frustum) {
    const Camera& camera = frustum.camera();
    const dvec3 centre = piece.patch.worldAt(dvec2(0.5), piece.tile->water.levelMetres);
    const double side = piece.tile->key.quad.sizeMetres();
    const double distance = std::max(glm::distance(centre, camera.eye), side / 2);
    return piece.tile->water.share * square(side * frustum.pixelsPerMetre(distance)) *
           (camera.eye.z - centre.z) / distance;
}

dvec3 mirrored(const dvec3& direction) {
    return {direction.x, direction.y, -direction.z};
}

Camera cameraUnder(const Camera& camera, double levelMetres) {
    const Camera wide =
        camera.window(ivec2(-kRippleMarginPixels), camera.sizePixels + 2 * kRippleMarginPixels);
    return {.eye = {dvec2(camera.eye), 2 * levelMetres - camera.eye.z},
            .right = mirrored(camera.right),
            .up = -mirrored(camera.up),
            .forward = mirrored(camera.forward),
            .pixelScale = camera.pixelScale / kShrink,
            .sizePixels = wide.sizePixels / kShrink,
            .principalPoint =
                dvec2(wide.principalPoint.x, wide.sizePixels.y - wide.principalPoint.y) / double{kShrink}};
}

}  // namespace

std::optional<Mirror> mirrorFor(const FramePlan& plan) {
    if (plan.camera.orthographic || plan.camera.forward.z < -kSteepestSine) return std::nullopt;
    const Frustum frustum(plan.camera);
    std::map<float, double> pixelsByLevel;
    for (const TerrainDraw& draw : plan.terrainDraws) {
        const TerrainPiece& piece = plan.terrain[draw.piece];
        if (piece.tile->water.share > 0)
            pixelsByLevel[piece.tile->water.levelMetres] += waterPixels(piece, frustum);
    }
    const auto most = std::max_element(pixelsByLevel.begin(), pixelsByLevel.end(),
                                       [](const auto& a, const auto& b) { return a.second < b.second; });
    if (most == pixelsByLevel.end() || most->second < kLeastWaterPixels) return std::nullopt;
    return Mirror{most->first, cameraUnder(plan.camera, most->first)};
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
