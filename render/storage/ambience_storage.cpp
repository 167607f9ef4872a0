#include "render/storage/ambience_storage.hpp"

#include "render/bake/billows.hpp"
#include "render/bake/ground_textures.hpp"
#include "render/environment/ripples.hpp"
#include "render/environment/wind.hpp"
#include "render/terrain/ground_materials.hpp"
#include "shaders/atmosphere.h"

namespace verdure {

AmbienceStorage::AmbienceStorage()
    : inscatter_({GL_TEXTURE_3D, gl::kFourFloats, {gpu::kAirBearings, gpu::kAirElevations}, gpu::kAirSlices}),
      transmittance_({GL_TEXTURE_2D, gl::kFourFloats, {gpu::kAirSlices, gpu::kAirElevations}}),
      bySunHeight_({GL_TEXTURE_2D_ARRAY,
                    gl::kFourFloats,
                    {gpu::kSunHeights, gpu::kAtmosphereRows},
                    gpu::kSunHeightLayers}) {}

gl::Bindings AmbienceStorage::store(const PreparedPicture& picture) {
    const Ambience& ambience = picture.ambience();
    species_.store(ambience.species);
    return light_.holding(ambience.light) + fog_.holding(ambience.fog.value_or(gpu::FogBlock{})) +
           clouds_.holding(ambience.clouds) + globe_.holding(ambience.globe) + land_.holding(ambience.land) +
           materials_.holding(groundMaterials().block) + gl::records(gpu::kSpeciesUnit, species_) +
           setWind(picture.view().wind, picture.view()) + storeAir(ambience.daylight) +
           storeTextures(picture.textures());
}

gl::Bindings AmbienceStorage::storeAir(const std::shared_ptr<const Daylight>& daylight) {
    if (!daylight->bySunHeight.empty()) {
        bySunHeight_.write(daylight->bySunHeight);
        return gl::texture(gpu::kSunHeightUnit, bySunHeight_);
    }
    if (inTables_.lock() != daylight) {
        inscatter_.write(daylight->inscatter);
        transmittance_.write(daylight->transmittance.values());
        inTables_ = daylight;
    }
    return gl::texture(gpu::kInscatterUnit, inscatter_) +
           gl::texture(gpu::kTransmittanceUnit, transmittance_);
}

gl::Bindings AmbienceStorage::storeTextures(const PreparedPicture::Textures& textures) {
    if (grains_.name() == 0) {
        grains_ = gl::Texture({GL_TEXTURE_2D_ARRAY, gl::kFourBytes, ivec2(gpu::kGroundTexels),
                               gpu::kGrainLayers, kGroundMips, GL_LINEAR_MIPMAP_NEAREST, GL_REPEAT});
        for (int layer = 0; layer < gpu::kGrainLayers; ++layer)
            grains_.write(textures.grain->layers.at(layer), layer);
    }
    if (textures.billows && billows_.name() == 0) {
        billows_ = gl::Texture(
            {GL_TEXTURE_3D, gl::kFourBytes, ivec2(kBillowTexels), kBillowTexels, 1, GL_LINEAR, GL_REPEAT});
        billows_.write(textures.billows->volume);
    }
    return gl::texture(gpu::kGrainUnit, grains_) + gl::texture(gpu::kBillowUnit, billows_);
}

void AmbienceStorage::fitLandTo(const FramePlan& plan, const Ambience& ambience) {
    gpu::LandBlock land = ambience.land;
    land.fadedPixelsPerMetre = static_cast<float>(plan.fadedPixelsPerMetre);
    land.skyLayerMetres = plan.skyLayerMetres;
    land.skyPixelsPerMetre = static_cast<float>(plan.skyPixelsPerMetre);
    land.grassFineness = plan.grass.fineness;
    land_.holding(land);
}

gl::Bindings AmbienceStorage::setWind(const Wind& wind, const View& view) {
    return wind_.holding(windAround(wind, view.seed, view.camera.eye)) +
           ripples_.holding(ripplesAround(wind, view.camera.eye));
}

}  // namespace verdure
