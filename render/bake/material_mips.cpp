#include "render/bake/material_mips.hpp"

#include "render/bake/mip_chain.hpp"
#include "shaders/shared.h"

namespace verdure {

std::vector<BakeField> fieldsOf(MaterialMips& mips) {
    return {BakeField::ofArray(mips.mask), BakeField::ofArray(mips.albedo), BakeField::ofArray(mips.normal)};
}

MaterialMips mipsOf(const PlantMaterial& material) {
    const ivec2 size = material.albedo.size();
    Grid<float> mask(size);
    Grid<vec4> albedo(size);
    Grid<vec4> normal(size);
    for (size_t index = 0; index < mask.values().size(); ++index) {
        const u8vec4 texel = material.albedo.values()[index];
        const float weight = static_cast<float>(texel.a) / 255;
        mask.values()[index] = weight;
        albedo.values()[index] = weight * vec4(linearFromSrgb(texel), material.foliage ? 1 : 0);
        normal.values()[index] = weight * (vec4(material.normal.values()[index]) / 127.5F - 1.0F);
    }
    return {coverageMips(mask, kMaterialMips),
            meanMips({std::move(albedo), mask}, kMaterialMips, encodeAlbedo),
            meanMips({std::move(normal), mask}, kMaterialMips, encodeSigned)};
}

MaterialMips mipsOf(const ClumpTexture& texture, float alphaThreshold) {
    Grid<float> mask(texture.albedo.size());
    Grid<vec4> albedo(texture.albedo.size());
    for (size_t index = 0; index < mask.values().size(); ++index) {
        const u8vec4 texel = texture.albedo.values()[index];
        // The threshold moves to a half, and an edge keeps a little of its softness.
        const float soft = 0.5F * std::min(alphaThreshold, 1 - alphaThreshold) + 1e-3F;
        const float weight =
            glm::smoothstep(-soft, soft, (static_cast<float>(texel.a) - 0.3F) / 254.4F - alphaThreshold);
        mask.values()[index] = weight;
        albedo.values()[index] =
            weight * vec4(linearFromSrgb(texel), static_cast<float>(texture.foliage.values()[index]) / 255);
    }
    return {coverageMips(mask, gpu::kClumpMips),
            meanMips({std::move(albedo), mask}, gpu::kClumpMips, encodeAlbedo)};
}

}  // namespace verdure
