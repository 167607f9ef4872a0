#include "render/bake/material_mips.hpp"

#include "render/bake/mip_chain.hpp"

namespace verdure {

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

}  // namespace verdure
