#pragma once

#include "render/gl/objects.hpp"
#include "render/view/camera.hpp"
#include "shaders/blocks.h"

namespace verdure {

/// One of the passes that a piece of a picture averages.
struct Pass {
    Camera camera;
    ivec2 originPixels;  ///< Of the camera's window, in the whole picture.
    double depthRangeMetres;
    int samplesAcross;
    int index;
};

/// What each sample shows, and how deep. Raster passes write only that, and shading comes after:
/// see shaders/lib/identity.glsl. The first row is the picture's top, and depth is reversed.
class GBuffer {
public:
    /// Clears it, makes it the target of draws, and sets the camera's blocks.
    void beginPass(const Pass& pass);
    /// Meshes write a second target; nothing else should pay for it.
    void drawMeshDetail(bool enabled) const;
    void bindForShading() const;

private:
    void allocate(ivec2 sizeSamples);

    gl::Name framebuffer_ = gl::makeFramebuffer();
    gl::Texture identity_;
    gl::Texture meshDetail_;
    gl::Texture depth_;
    gl::UniformBlock<gpu::CameraBlock, gpu::kCameraBlock> camera_;
    gl::UniformBlock<gpu::RasterBlock, gpu::kRasterBlock> raster_;
};

gpu::CameraBlock cameraBlockOf(const Pass& pass);

}  // namespace verdure
