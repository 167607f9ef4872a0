#include "render/storage/grass_storage.hpp"

#include "render/bake/material_mips.hpp"
#include "render/core/parallel.hpp"

namespace verdure {

static_assert(kClumpFoliageGrey == gpu::kClumpGrey && kClumpQuads == gpu::kQuadsPerClump);

void GrassStorage::storeLayers(const Scene& scene) {
    std::vector<gpu::GrassRecord> records;
    std::vector<std::pair<const ClumpTexture*, float>> textures;
    std::vector<int> slots;
    for (size_t index = 0; index < scene.file.grass.size(); ++index) {
        const GrassLayer& layer = scene.file.grass[index];
        const GrassLook& look = *scene.grassLooks[index];
        records.push_back({.ownColour = look.ownColour,
                           .turfShare = look.turfShare,
                           .firstTexture = static_cast<uint32_t>(textures.size()),
                           .textures = static_cast<uint32_t>(look.textures.size()),
                           .opacity = layer.opacity,
                           .habitat = static_cast<uint32_t>(layer.habitat)});
        for (const ClumpTexture& texture : look.textures) {
            slots.push_back(static_cast<int>(textures.size()));
            textures.emplace_back(&texture, layer.alphaThreshold);
        }
    }
    const auto array = [&](gl::TexelFormat format) {
        return gl::Texture({GL_TEXTURE_2D_ARRAY, format, ivec2(kClumpTexels), static_cast<int>(slots.size()),
                            gpu::kClumpMips, GL_LINEAR_MIPMAP_NEAREST});
    };
    masks_ = array(gl::kByte);
    albedos_ = array(gl::kFourBytes);
    parallelInBatches(
        slots, [&](int slot) { return mipsOf(*textures[slot].first, textures[slot].second); },
        [&](int slot, const MaterialMips& mips) {
            masks_.write(mips.mask, slot);
            albedos_.write(mips.albedo, slot);
        });
    layers_ = gl::Buffer(records);
    revision_ = scene.revision;
}

void GrassStorage::bind(const Scene& scene, const GrassPlan& plan) {
    if (plan.clumps.empty()) return;
    if (revision_ != scene.revision) storeLayers(scene);
    masks_.bind(gpu::kClumpMaskUnit);
    albedos_.bind(gpu::kClumpAlbedoUnit);
    layers_.bindAsRecords(gpu::kGrassLayerUnit);
    clumps_.store(plan.clumps, gpu::kPlannedClumpUnit);
}

}  // namespace verdure
