#include "render/tasks/round.hpp"

namespace verdure {
namespace {

/// The R2 sequence (Roberts 2018), within one sample. The first round is not moved.
dvec2 jitteredPrincipalPoint(const Round& round) {
    const dvec2 jitter =
        glm::fract(0.5 + static_cast<double>(round.index) * dvec2(0.7548776662, 0.5698402910)) - 0.5;
    return round.camera.principalPoint + jitter / static_cast<double>(round.samplesAcross);
}

}  // namespace

mat4 clipFromWorld(const Round& round) {
    const Camera& camera = round.camera;
    const dvec2 scale = 2 * camera.pixelScale / dvec2(camera.sizePixels);
    const dvec2 shift = 2.0 * jitteredPrincipalPoint(round) / dvec2(camera.sizePixels) - 1.0;
    const dvec4 w = camera.orthographic ? dvec4(0, 0, 0, 1) : dvec4(camera.forward, 0);
    const dvec4 z = camera.orthographic ? dvec4(-camera.forward / round.depthRangeMetres, 1)
                                        : dvec4(0, 0, 0, gpu::kNearMetres);
    return glm::transpose(dmat4(dvec4(scale.x * camera.right, 0) + shift.x * w,
                                dvec4(-scale.y * camera.up, 0) + shift.y * w, z, w));
}

gpu::CameraBlock cameraBlockOf(const Round& round) {
    const Camera& camera = round.camera;
    return {.right = camera.right,
            .pixelScale = static_cast<float>(camera.pixelScale),
            .up = camera.up,
            .depthRangeMetres = camera.orthographic ? static_cast<float>(round.depthRangeMetres) : 0,
            .forward = camera.forward,
            .altitudeMetres = static_cast<float>(camera.eye.z),
            .principalPoint = jitteredPrincipalPoint(round),
            .sizePixels = camera.sizePixels,
            .samplesAcross = round.samplesAcross,
            .roundIndex = static_cast<uint32_t>(round.index),
            .originPixels = round.originPixels};
}

}  // namespace verdure
