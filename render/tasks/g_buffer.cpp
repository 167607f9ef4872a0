#include "render/tasks/g_buffer.hpp"

#include <array>

#include "render/gl/program.hpp"
#include "shaders/records.h"

namespace verdure {
namespace {

/// Mesa turns the alpha test off if the first attachment holds integers.
constexpr GLenum kIdentityTarget = GL_COLOR_ATTACHMENT1;
constexpr GLenum kDetailTarget = GL_COLOR_ATTACHMENT2;

/// This is kIdentityOutput of shaders/bindings.h.
int identityOutput() {
    return gl::hasAlphaTest() ? 1 : 0;
}

}  // namespace

GBuffer::GBuffer(gl::Programs& programs, const DrawingPolicy& policy) {
    if (policy.prefersCompute) eraser_.emplace(programs);
}

void GBuffer::allocate(ivec2 sizeSamples) {
    const auto attach = [&](gl::Texture& texture, gl::TexelFormat format, GLenum attachment) {
        glNamedFramebufferTexture(framebuffer_.get(), attachment, 0, 0);
        texture = {};  // The old storage goes first.
        texture = gl::Texture({.format = format, .size = sizeSamples, .filter = GL_NEAREST});
        glNamedFramebufferTexture(framebuffer_.get(), attachment, texture.name(), 0);
    };
    attach(identity_, gl::kTwoWords, kIdentityTarget);
    attach(details_, gl::kFourWords, kDetailTarget);
    attach(depth_, gl::kFloatDepth, GL_DEPTH_ATTACHMENT);
}

void GBuffer::clearSums(ivec2 sizePixels) {
    if (sums_.name() == 0 || sums_.shape().size != sizePixels)
        sums_ = gl::Texture({.format = gl::kFourFloats, .size = sizePixels});
    if (eraser_) return eraser_->erase(sums_);
    glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    glClearTexImage(sums_.name(), 0, GL_RGBA, GL_FLOAT, nullptr);
}

void GBuffer::clearSamples() {
    constexpr std::array<GLuint, 4> kSky{};
    constexpr float kFarthest = 0;
    if (eraser_) {
        eraser_->erase(identity_);
    } else {
        glClearNamedFramebufferuiv(framebuffer_.get(), GL_COLOR, identityOutput(), kSky.data());
    }
    glClearNamedFramebufferfv(framebuffer_.get(), GL_DEPTH, 0, &kFarthest);
}

Viewpoint GBuffer::begin(const Round& round) {
    const ivec2 size = round.camera.sizePixels * round.samplesAcross;
    if (size != depth_.shape().size) allocate(size);
    if (round.index == 0) clearSums(round.camera.sizePixels);
    isMerged_ = false;
    begun_ = {camera_.holding(cameraBlockOf(round)), round};
    const gl::Bindings raster =
        raster_.holding({.clipFromWorld = clipFromWorld(round),
                         .toViewer = round.camera.orthographic ? -round.camera.forward : dvec3(0),
                         .dither = round.samplesAcross > 1 ? 1.0F : 0.0F,
                         .roundIndex = static_cast<uint32_t>(round.index),
                         .hiddenFlags = gpu::kDrawnAsMesh | gpu::kOutOfSight,
                         .samplesPerMetre = static_cast<float>(round.camera.pixelScale * round.filterAcross),
                         .floorMetres = static_cast<float>(round.floorMetres.value_or(gpu::kNoFloorMetres) -
                                                           round.camera.eye.z),
                         .gridScale = vec2(size) / float{gpu::kGridCellSamples},
                         .cellsPerRow = (size.x + gpu::kGridCellSamples - 1) / gpu::kGridCellSamples,
                         .viewportSamples = size});
    glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT);  // Compute shaders wrote its targets as images.
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glViewport(0, 0, size.x, size.y);
    glDisable(GL_DEPTH_CLAMP);
    glFrontFace(GL_CW);  // Rows run downwards, which mirrors every triangle.
    drawDetails(false);
    clearSamples();
    return {begun_ + raster};
}

void GBuffer::drawDetails(bool enabled) const {
    constexpr std::array<GLenum, 3> kTargets{GL_NONE, kIdentityTarget, kDetailTarget};
    const int first = identityOutput();
    glNamedFramebufferDrawBuffers(framebuffer_.get(), first + (enabled ? 2 : 1), &kTargets.at(1 - first));
}

/// OpenGL leaves reads of an attached texture undefined, unless a barrier parts them from the draws.
gl::Bindings GBuffer::depthsSoFar() const {
    glTextureBarrier();
    return gl::texture(gpu::kDepthUnit, latestDepths());
}

gl::Bindings GBuffer::forMerging() {
    if (mergedDepth_.name() == 0 || mergedDepth_.shape().size != sizeSamples())
        mergedDepth_ = gl::Texture({.format = gl::kFloat, .size = sizeSamples(), .filter = GL_NEAREST});
    const gl::Bindings drawn = depthsSoFar();
    isMerged_ = true;
    return drawn + gl::image(gpu::kIdentityImage, identity_) + gl::image(gpu::kDepthImage, mergedDepth_);
}

Samples GBuffer::finish() {
    const gl::Bindings depths = depthsSoFar();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return {begun_ + depths + gl::texture(gpu::kIdentityUnit, identity_) +
                gl::texture(gpu::kDetailUnit, details_) + gl::image(gpu::kDetailImage, details_),
            begun_.round};
}

Grid<vec4> GBuffer::readSums() const {
    Grid<vec4> sums(sums_.shape().size);
    glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    glGetTextureImage(sums_.name(), 0, GL_RGBA, GL_FLOAT, static_cast<GLsizei>(sums.bytes()),
                      sums.values().data());
    return sums;
}

gl::Bindings GBuffer::asMirror() const {
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    return gl::texture(gpu::kMirrorUnit, sums_) + gl::texture(gpu::kMirrorDepthUnit, latestDepths());
}

}  // namespace verdure
