#pragma once

#include <bit>

#include "render/bake/bake_cache.hpp"
#include "render/grass/clump_texture.hpp"
#include "render/species/plant_model.hpp"

namespace verdure {

constexpr int kMaterialMips = std::bit_width(unsigned{kMaterialTexels});

/// A material's maps as chains of mip levels.
struct MaterialMips {
    std::vector<uint8_t> mask;
    std::vector<u8vec4> albedo;  ///< Alpha is 1 for foliage.
    std::vector<u8vec4> normal;  ///< Means keep their length, so that far crowns keep their brightness.

    size_t bytes() const { return mask.size() + sizeof(u8vec4) * (albedo.size() + normal.size()); }
};

std::vector<BakeField> fieldsOf(MaterialMips& mips);

MaterialMips mipsOf(const PlantMaterial& material);
/// It has no normals.
MaterialMips mipsOf(const ClumpTexture& texture, float alphaThreshold);

}  // namespace verdure
