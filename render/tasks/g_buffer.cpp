#include "render/tasks/g_buffer.hpp"

#include <array>

#include "shaders/records.h"

namespace verdure {
namespace {

constexpr GLenum kIdentityTarget = GL_COLOR_ATTACHMENT0 + gpu::kIdentityOutput;
constexpr GLenum kMeshDetailTarget = GL_COLOR_ATTACHMENT0 + gpu::kMeshDetailOutput;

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

void GBuffer::allocate(ivec2 sizeSamples) {
    const auto attach = [&](gl::Texture& texture, gl::TexelFormat format, GLenum attachment) {
        texture = gl::Texture({.format = format, .size = sizeSamples, .filter = GL_NEAREST});
        glNamedFramebufferTexture(framebuffer_.get(), attachment, texture.name(), 0);
    };
    attach(identity_, gl::kTwoWords, kIdentityTarget);
    attach(meshDetail_, gl::kFourWords, kMeshDetailTarget);
    attach(depth_, gl::kFloatDepth, GL_DEPTH_ATTACHMENT);
}

void GBuffer::clearSums(ivec2 sizePixels) {
    if (sums_.name() == 0 || sums_.shape().size != sizePixels)
        sums_ = gl::Texture({.format = gl::kFourFloats, .size = sizePixels});
    glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    glClearTexImage(sums_.name(), 0, GL_RGBA, GL_FLOAT, nullptr);
}

void GBuffer::beginPass(const Pass& pass) {
    const ivec2 size = pass.camera.sizePixels * pass.samplesAcross;
    if (size != depth_.shape().size) allocate(size);
    if (pass.index == 0) clearSums(pass.camera.sizePixels);
    camera_.set(cameraBlockOf(pass));
    raster_.set({.clipFromWorld = clipFromWorld(pass),
                 .toViewer = pass.camera.orthographic ? -pass.camera.forward : dvec3(0),
                 .dither = pass.samplesAcross > 1 ? 1.0F : 0.0F,
                 .pass = static_cast<uint32_t>(pass.index),
                 .hiddenFlags = gpu::kDrawnAsMesh | gpu::kOffTheData,
                 .samplesPerMetre = static_cast<float>(pass.camera.pixelScale * pass.filterAcross),
                 .floorMetres =
                     static_cast<float>(pass.floorMetres.value_or(gpu::kNoFloorMetres) - pass.camera.eye.z),
                 .gridScale = vec2(size) / float{gpu::kGridCellSamples},
                 .cellsPerRow = (size.x + gpu::kGridCellSamples - 1) / gpu::kGridCellSamples});
    depth_.bind(gpu::kDepthUnit);

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glViewport(0, 0, size.x, size.y);
    glDisable(GL_DEPTH_CLAMP);
    glFrontFace(GL_CW);  // Rows run downwards, which mirrors every triangle.
    drawMeshDetail(false);
    constexpr std::array<GLuint, 4> kSky{};
    constexpr float kFarthest = 0;
    glClearNamedFramebufferuiv(framebuffer_.get(), GL_COLOR, gpu::kIdentityOutput, kSky.data());
    glClearNamedFramebufferfv(framebuffer_.get(), GL_DEPTH, 0, &kFarthest);
}

void GBuffer::drawMeshDetail(bool enabled) const {
    constexpr std::array<GLenum, 3> kTargets{GL_NONE, kIdentityTarget, kMeshDetailTarget};
    glNamedFramebufferDrawBuffers(framebuffer_.get(), enabled ? 3 : 2, kTargets.data());
}

void GBuffer::bindForShading() const {
    identity_.bind(gpu::kIdentityUnit);
    meshDetail_.bind(gpu::kMeshDetailUnit);
    sums_.bindAsImage(gpu::kRadianceImage, GL_READ_WRITE);
}

void GBuffer::bindAsMirror() const {
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    sums_.bind(gpu::kMirrorUnit);
    depth_.bind(gpu::kMirrorDepthUnit);
}

}  // namespace verdure
