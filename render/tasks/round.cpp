#include "render/tasks/pass.hpp"

namespace verdure {
namespace {

/// The R2 sequence (Roberts 2018), within one sample. The first pass is not moved.
dvec2 jitteredPrincipalPoint(const Pass& pass) {
    const dvec2 jitter =
        glm::fract(0.5 + static_cast<double>(pass.index) * dvec2(0.7548776662, 0.5698402910)) - 0.5;
    return pass.camera.principalPoint + jitter / static_cast<double>(pass.samplesAcross);
}

}  // namespace

mat4 clipFromWorld(const Pass& pass) {
    const Camera& camera = pass.camera;
    const dvec2 scale = 2 * camera.pixelScale / dvec2(camera.sizePixels);
    const dvec2 shift = 2.0 * jitteredPrincipalPoint(pass) / dvec2(camera.sizePixels) - 1.0;
    const dvec4 w = camera.orthographic ? dvec4(0, 0, 0, 1) : dvec4(camera.forward, 0);
    const dvec4 z = camera.orthographic ? dvec4(-camera.forward / pass.depthRangeMetres, 1)
                                        : dvec4(0, 0, 0, gpu::kNearMetres);
    return glm::transpose(dmat4(dvec4(scale.x * camera.right, 0) + shift.x * w,
                                dvec4(-scale.y * camera.up, 0) + shift.y * w, z, w));
}

gpu::CameraBlock cameraBlockOf(const Pass& pass) {
    const Camera& camera = pass.camera;
    return {.right = camera.right,
            .pixelScale = static_cast<float>(camera.pixelScale),
            .up = camera.up,
            .depthRangeMetres = camera.orthographic ? static_cast<float>(pass.depthRangeMetres) : 0,
            .forward = camera.forward,
            .altitudeMetres = static_cast<float>(camera.eye.z),
            .principalPoint = jitteredPrincipalPoint(pass),
            .sizePixels = camera.sizePixels,
            .samplesAcross = pass.samplesAcross,
            .pass = static_cast<uint32_t>(pass.index),
            .originPixels = pass.originPixels};
}

}  // namespace verdure
