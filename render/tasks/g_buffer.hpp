#pragma once

#include "render/core/grid.hpp"
#include "render/tasks/drawing_policy.hpp"
#include "render/tasks/eraser.hpp"
#include "render/tasks/products.hpp"

namespace verdure {

/// What each sample shows, and how deep. Raster passes write only that, and shading comes after:
/// see shaders/lib/identity.glsl. The first row is the picture's top, and depth is reversed.
class GBuffer {
public:
    static constexpr size_t kSampleBytes = 28;
    static constexpr size_t kPixelBytes = 16;

    GBuffer(gl::Programs& programs, const DrawingPolicy& policy);

    /// Clears it, and makes it the target of draws. The first round clears the sums too.
    Viewpoint begin(const Round& round);
    /// Meshes write a second target, and nothing else should pay for it.
    void drawDetails(bool enabled) const;
    /// For a compute shader to read the depths so far, while more is still to be drawn.
    gl::Bindings depthsSoFar() const;
    /// For a compute shader to add to the samples. It must write every sample's depth anew, and nothing can
    /// be drawn after it.
    gl::Bindings forMerging();
    Samples finish();

    ivec2 sizeSamples() const { return depth_.shape().size; }
    Radiance sums() const { return {gl::image(gpu::kRadianceImage, sums_)}; }
    gl::Bindings asMirror() const;
    /// Waits for the device, so it suits only a small picture.
    Grid<vec4> readSums() const;

private:
    void allocate(ivec2 sizeSamples);
    void clearSums(ivec2 sizePixels);
    void clearSamples();
    const gl::Texture& latestDepths() const { return isMerged_ ? mergedDepth_ : depth_; }

    std::optional<Eraser> eraser_;
    gl::Name framebuffer_ = gl::makeFramebuffer();
    gl::Texture identity_;
    gl::Texture details_;
    gl::Texture depth_;
    gl::Texture mergedDepth_;
    bool isMerged_ = false;
    gl::Texture sums_;
    gl::UniformBlock<gpu::CameraBlock, gpu::kCameraBlock> camera_;
    gl::UniformBlock<gpu::RasterBlock, gpu::kRasterBlock> raster_;
    Samples begun_{};
};

}  // namespace verdure
