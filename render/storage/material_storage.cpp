#include "render/storage/material_storage.hpp"

#include "render/bake/material_mips.hpp"
#include "render/bake/species_bake.hpp"
#include "render/core/error.hpp"
#include "render/core/parallel.hpp"
#include "shaders/blocks.h"

namespace verdure {
namespace {

constexpr size_t kLayerBytes = 9 * square(size_t{kMaterialTexels}) * 4 / 3;
constexpr size_t kMaxLayers = size_t{1} << gpu::kMaterialBits;

gl::Texture materialArray(gl::TexelFormat format, size_t layers) {
    return gl::Texture({GL_TEXTURE_2D_ARRAY, format, ivec2(kMaterialTexels), static_cast<int>(layers),
                        kMaterialMips, GL_LINEAR_MIPMAP_NEAREST, GL_REPEAT});
}

}  // namespace

MaterialStorage::MaterialStorage(size_t budgetBytes)
    : made_("materials"), slots_(std::min(budgetBytes / 3 * 2 / kLayerBytes, kMaxLayers)) {}

std::shared_ptr<const SpeciesMaterials> MaterialStorage::materialsOf(const Species& species) {
    return made_.get(species.contentHash, [&] { return SpeciesMaterials{buildMaterials(species)}; });
}

std::map<MaterialStorage::Key, uint32_t> MaterialStorage::bind(const std::map<Key, const Species*>& wanted,
                                                               const BakeCache& bakes) {
    std::vector<Key> keys;
    keys.reserve(wanted.size());
    for (const auto& [key, species] : wanted) keys.push_back(key);
    const auto assignment = slots_.assign(keys);
    if (slots_.capacity() > kMaxLayers)
        throw InputError("the plants near the camera have more than 225 materials in all");
    if (assignment.grew) {
        for (gl::Texture* old : {&masks_, &albedos_, &normals_}) *old = {};
        masks_ = materialArray(gl::kByte, slots_.capacity());
        albedos_ = materialArray(gl::kFourBytes, slots_.capacity());
        normals_ = materialArray(gl::kFourBytes, slots_.capacity());
    }
    parallelInBatches(
        assignment.toFill,
        [&](size_t index) {
            const Species& species = *wanted.at(keys[index]);
            const int material = keys[index].second;
            return bakes.get(materialKey(species, material),
                             [&] { return mipsOf(materialsOf(species)->materials[material]); });
        },
        [&](size_t index, const MaterialMips& mips) {
            const auto layer = static_cast<int>(assignment.slots[index]);
            masks_.write(mips.mask, layer);
            albedos_.write(mips.albedo, layer);
            normals_.write(mips.normal, layer);
        });
    masks_.bind(gpu::kMaterialMaskUnit);
    albedos_.bind(gpu::kMaterialAlbedoUnit);
    normals_.bind(gpu::kMaterialNormalUnit);

    std::map<Key, uint32_t> layers;
    for (size_t index = 0; index < keys.size(); ++index) layers[keys[index]] = assignment.slots[index];
    return layers;
}

}  // namespace verdure
