#pragma once

#include "render/frame/prepared_picture.hpp"
#include "render/gl/bindings.hpp"

namespace verdure {

/// Holds a picture's light and weather on the device, and the textures that all ground shares.
class AmbienceStorage {
public:
    AmbienceStorage();

    gl::Bindings store(const PreparedPicture& picture);

    /// These change blocks that `store` has given already. The land's block differs a little between a
    /// picture and its reflection, and the wind changes within an animation.
    void fitLandTo(const FramePlan& plan, const Ambience& ambience);
    gl::Bindings setWind(const Wind& wind, const View& view);

private:
    gl::Bindings storeAir(const std::shared_ptr<const Daylight>& daylight);
    gl::Bindings storeTextures(const PreparedPicture::Textures& textures);

    gl::UniformBlock<gpu::LightBlock, gpu::kLightBlock> light_;
    gl::UniformBlock<gpu::WindBlock, gpu::kWindBlock> wind_;
    gl::UniformBlock<gpu::CloudBlock, gpu::kCloudBlock> clouds_;
    gl::UniformBlock<gpu::LandBlock, gpu::kLandBlock> land_;
    gl::UniformBlock<gpu::RippleBlock, gpu::kRippleBlock> ripples_;
    gl::UniformBlock<gpu::FogBlock, gpu::kFogBlock> fog_;
    gl::UniformBlock<gpu::GlobeBlock, gpu::kGlobeBlock> globe_;
    gl::UniformBlock<gpu::GroundBlock, gpu::kGroundBlock> materials_;
    gl::Buffer species_;
    gl::Texture inscatter_;
    gl::Texture transmittance_;
    std::weak_ptr<const Daylight> inTables_;  ///< What those two hold.
    gl::Texture bySunHeight_;
    gl::Texture grains_;
    gl::Texture billows_;  ///< It is made for the first cloudy picture.
};

}  // namespace verdure
