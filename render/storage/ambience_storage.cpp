#include "render/storage/ambience_storage.hpp"

#include "render/bake/billows.hpp"
#include "render/bake/ground_textures.hpp"
#include "render/bake/shared_textures.hpp"
#include "render/environment/ripples.hpp"
#include "render/environment/wind.hpp"

namespace verdure {
namespace {

gl::Texture groundTexture(const std::vector<u8vec4>& texels) {
    gl::Texture texture({GL_TEXTURE_2D, gl::kFourBytes, ivec2(gpu::kGroundTexels), 1, kGroundMips,
                         GL_LINEAR_MIPMAP_NEAREST, GL_REPEAT});
    texture.write(texels);
    return texture;
}

/// A species' mean silhouette from above and from the side, over that from above in summer.
vec2 relativeSilhouette(uint16_t species, const gpu::SpeciesRecord& record, const BoundShapes& shapes) {
    vec2 sum(0);
    for (uint32_t index = 0; index < record.canopyVariants; ++index) {
        const Variant variant{species, static_cast<uint16_t>(index)};
        const BakedShape& leafy = *shapes.at({variant, false});
        const BakedShape& bare = *shapes.at({variant, record.leaflessShare > 0});
        // Stands stretch each crown sideways until it fills its circle.
        const float widening = leafy.model.crownMetres / leafy.model.filledCrownMetres;
        sum += glm::mix(vec2(leafy.topSquareMetres, leafy.sideSquareMetres),
                        vec2(bare.topSquareMetres, bare.sideSquareMetres), record.leaflessShare) /
               (leafy.topSquareMetres * vec2(1, widening));
    }
    return sum / static_cast<float>(record.canopyVariants);
}

}  // namespace

AmbienceStorage::AmbienceStorage()
    : inscatter_({GL_TEXTURE_3D, gl::kFourFloats, {gpu::kAirBearings, gpu::kAirElevations}, gpu::kAirSlices}),
      transmittance_({GL_TEXTURE_2D, gl::kFourFloats, {gpu::kAirSlices, gpu::kAirElevations}}),
      bySunHeight_({GL_TEXTURE_2D_ARRAY,
                    gl::kFourFloats,
                    {gpu::kSunHeights, gpu::kAtmosphereRows},
                    gpu::kSunHeightLayers}) {
    const GroundTexels texels = groundTexels(BakeCache());
    noise_ = groundTexture(texels.noise);
    rock_ = groundTexture(texels.rock);
    sward_ = groundTexture(texels.sward);
}

void AmbienceStorage::bind(const Ambience& ambience) {
    light_.set(ambience.light);
    fog_.set(ambience.fog.value_or(gpu::FogBlock{}));
    clouds_.set(ambience.clouds);
    species_.store(ambience.species, gpu::kSpeciesUnit);
    globe_.set(ambience.globe);
    bindAir(ambience.daylight);
    noise_.bind(gpu::kNoiseUnit);
    rock_.bind(gpu::kRockUnit);
    sward_.bind(gpu::kSwardUnit);
    if (ambience.clouds.cover > 0) bindBillows();
}

void AmbienceStorage::bindAir(const Daylight& daylight) {
    if (daylight.bySunHeight.empty()) {
        inscatter_.write(daylight.inscatter);
        transmittance_.write(daylight.transmittance.values());
    } else {
        bySunHeight_.write(daylight.bySunHeight);
    }
    inscatter_.bind(gpu::kInscatterUnit);
    transmittance_.bind(gpu::kTransmittanceUnit);
    bySunHeight_.bind(gpu::kSunHeightUnit);
}

void AmbienceStorage::bindWind(const Wind& wind, const View& view) {
    wind_.set(windAround(wind, view.seed, view.camera.eye));
    ripples_.set(ripplesAround(wind, view.camera.eye));
}

void AmbienceStorage::bindBillows() {
    if (billows_.name() == 0) {
        billows_ = gl::Texture(
            {GL_TEXTURE_3D, gl::kByte, ivec2(kBillowTexels), kBillowTexels, 1, GL_LINEAR, GL_REPEAT});
        billows_.write(billowTexels(BakeCache()));
    }
    billows_.bind(gpu::kBillowUnit);
}

void AmbienceStorage::bindLand(const Ambience& ambience, const FramePlan& plan, const BoundShapes& shapes) {
    gpu::LandBlock land = ambience.land;
    land.fadedPixelsPerMetre = static_cast<float>(plan.fadedPixelsPerMetre);
    land.grassFineness = plan.grass.fineness;
    for (uint32_t species = 0; species < land.forestSpecies; ++species) {
        const gpu::SpeciesRecord& record = ambience.species[species];
        const vec2 silhouette = relativeSilhouette(static_cast<uint16_t>(species), record, shapes);
        land.leafOpacity += record.shares * silhouette.x;
        land.crownAspect += record.shares * silhouette.y;
    }
    land.crownAspect /= glm::max(land.leafOpacity, 1e-3F);
    land_.set(land);
}

}  // namespace verdure
