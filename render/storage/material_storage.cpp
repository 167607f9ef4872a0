#include "render/storage/material_storage.hpp"

#include <fmt/core.h>
#include "render/core/error.hpp"
#include "render/core/parallel.hpp"
#include "render/core/process_memory.hpp"

namespace verdure {
namespace {

gl::Texture materialArray(gl::TexelFormat format, size_t layers) {
    return gl::Texture({GL_TEXTURE_2D_ARRAY, format, ivec2(kMaterialTexels), static_cast<int>(layers),
                        kMaterialMips, GL_LINEAR_MIPMAP_NEAREST, GL_REPEAT});
}

}  // namespace

std::map<MaterialStorage::Key, uint32_t> MaterialStorage::store(const std::map<Key, const Species*>& wanted) {
    if (wanted.size() > kMostLayers)
        throw InputError(
            fmt::format("the plants near the camera have more than {} materials in all", kMostLayers));
    std::vector<Key> keys;
    keys.reserve(wanted.size());
    for (const auto& [key, species] : wanted) keys.push_back(key);
    const auto assignment = slots_.assign(keys);
    if (assignment.grew) {
        for (gl::Texture* old : {&masks_, &albedos_, &normals_}) *old = {};
        masks_ = materialArray(gl::kByte, slots_.capacity());
        albedos_ = materialArray(gl::kFourBytes, slots_.capacity());
        normals_ = materialArray(gl::kFourBytes, slots_.capacity());
    }
    parallelInBatches(
        assignment.toFill,
        [&](size_t index) {
            const auto [species, material, section] = keys[index];
            return materialOf(*wanted.at(keys[index]), material, section);
        },
        [&](size_t index, const std::shared_ptr<const MaterialMips>& mips) {
            const auto layer = static_cast<int>(assignment.slots[index]);
            masks_.write(mips->mask, layer);
            albedos_.write(mips->albedo, layer);
            normals_.write(mips->normal, layer);
            settleProcessMemory();
        });

    std::map<Key, uint32_t> layers;
    for (size_t index = 0; index < keys.size(); ++index) layers[keys[index]] = assignment.slots[index];
    return layers;
}

gl::Bindings MaterialStorage::bindings() const {
    return gl::texture(gpu::kMaterialMaskUnit, masks_) + gl::texture(gpu::kMaterialAlbedoUnit, albedos_) +
           gl::texture(gpu::kMaterialNormalUnit, normals_);
}

}  // namespace verdure
