#pragma once

#include "render/frame/ambience.hpp"
#include "render/frame/frame_plan.hpp"
#include "render/storage/model_storage.hpp"

namespace verdure {

/// Holds a picture's light and weather on the GPU, and the textures that all ground shares.
class AmbienceStorage {
public:
    AmbienceStorage();

    void bind(const Ambience& ambience);
    /// It alone changes within an animation.
    void bindWind(const Wind& wind, const View& view);
    /// The land's block comes last: it needs the plan's fade and the shapes of the forest's models.
    void bindLand(const Ambience& ambience, const FramePlan& plan, const BoundShapes& shapes);

private:
    void bindAir(const Daylight& daylight);
    void bindBillows();

    gl::UniformBlock<gpu::LightBlock, gpu::kLightBlock> light_;
    gl::UniformBlock<gpu::WindBlock, gpu::kWindBlock> wind_;
    gl::UniformBlock<gpu::CloudBlock, gpu::kCloudBlock> clouds_;
    gl::UniformBlock<gpu::LandBlock, gpu::kLandBlock> land_;
    gl::UniformBlock<gpu::RippleBlock, gpu::kRippleBlock> ripples_;
    gl::UniformBlock<gpu::FogBlock, gpu::kFogBlock> fog_;
    gl::UniformBlock<gpu::GlobeBlock, gpu::kGlobeBlock> globe_;
    gl::Buffer species_;
    gl::Texture inscatter_;
    gl::Texture transmittance_;
    gl::Texture bySunHeight_;
    gl::Texture noise_;
    gl::Texture rock_;
    gl::Texture sward_;
    gl::Texture billows_;  ///< Made for the first cloudy picture.
};

}  // namespace verdure
