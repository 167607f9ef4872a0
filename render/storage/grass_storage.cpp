#include "render/storage/grass_storage.hpp"

namespace verdure {
namespace {

static_assert(kClumpFoliageGrey == gpu::kClumpGrey && kClumpCards == gpu::kCardsPerClump);

std::vector<gpu::GrassRecord> recordsOf(const Scene& scene) {
    std::vector<gpu::GrassRecord> records;
    uint32_t textures = 0;
    for (size_t index = 0; index < scene.file.grass.size(); ++index) {
        const GrassLayer& layer = scene.file.grass[index];
        const GrassLook& look = *scene.grassLooks[index];
        records.push_back({.ownColour = look.ownColour,
                           .turfShare = look.turfShare,
                           .firstTexture = textures,
                           .textures = static_cast<uint32_t>(look.textures.size()),
                           .opacity = layer.opacity,
                           .habitat = static_cast<uint32_t>(layer.habitat)});
        textures += records.back().textures;
    }
    return records;
}

}  // namespace

gl::Bindings GrassStorage::storeLayers(const PreparedPicture& picture) {
    const std::shared_ptr<const GrassTexels>& texels = picture.textures().grass;
    if (!texels) return {};
    if (texelsKey_ != texels->key) storeTextures(*texels);
    layers_.store(recordsOf(picture.scene()));
    return gl::texture(gpu::kClumpMaskUnit, masks_) + gl::texture(gpu::kClumpAlbedoUnit, albedos_) +
           gl::records(gpu::kGrassLayerUnit, layers_);
}

void GrassStorage::storeTextures(const GrassTexels& texels) {
    const auto count = static_cast<int>(texels.textures.size());
    const auto array = [&](gl::TexelFormat format) {
        return gl::Texture({GL_TEXTURE_2D_ARRAY, format, ivec2(kClumpTexels), count, gpu::kClumpMips,
                            GL_LINEAR_MIPMAP_NEAREST});
    };
    masks_ = array(gl::kByte);
    albedos_ = array(gl::kFourBytes);
    for (int layer = 0; layer < count; ++layer) {
        masks_.write(texels.textures[layer].mask, layer);
        albedos_.write(texels.textures[layer].albedo, layer);
    }
    texelsKey_ = texels.key;
}

gl::Bindings GrassStorage::storeClumps(const GrassPlan& plan) {
    clumps_.store(plan.clumps);
    return gl::records(gpu::kPlannedClumpUnit, clumps_);
}

}  // namespace verdure
