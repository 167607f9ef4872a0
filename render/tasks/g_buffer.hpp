#pragma once

#include <optional>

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
    std::optional<double> floorMetres;  ///< For a mirrored camera: nothing below this is drawn.
    int filterAcross = samplesAcross;   ///< Cut-outs are filtered as for this many samples.

    bool isReflection() const { return floorMetres.has_value(); }
};

/// What each sample shows, and how deep. Raster passes write only that, and shading comes after:
/// see shaders/lib/identity.glsl. The first row is the picture's top, and depth is reversed.
class GBuffer {
public:
    /// Clears it, makes it the target of draws, sets the camera's blocks, and binds its depths.
    void beginPass(const Pass& pass);
    ivec2 sizeSamples() const { return depth_.shape().size; }
    /// Meshes write a second target; nothing else should pay for it.
    void drawMeshDetail(bool enabled) const;
    /// With the sums of radiance and coverage, which the first pass clears, as an image.
    void bindForShading() const;
    /// As the picture that water reflects.
    void bindAsMirror() const;

private:
    void allocate(ivec2 sizeSamples);
    void clearSums(ivec2 sizePixels);

    gl::Name framebuffer_ = gl::makeFramebuffer();
    gl::Texture identity_;
    gl::Texture meshDetail_;
    gl::Texture depth_;
    gl::Texture sums_;
    gl::UniformBlock<gpu::CameraBlock, gpu::kCameraBlock> camera_;
    gl::UniformBlock<gpu::RasterBlock, gpu::kRasterBlock> raster_;
};

mat4 clipFromWorld(const Pass& pass);
gpu::CameraBlock cameraBlockOf(const Pass& pass);

}  // namespace verdure
