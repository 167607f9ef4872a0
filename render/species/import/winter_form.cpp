#include "render/species/import/winter_form.hpp"

#include <algorithm>
#include <span>

namespace verdure {
namespace {

bool looksLikeLeaf(const PlantPart& part, std::span<const uint32_t, 3> corners, const Image& albedo) {
    constexpr std::array<vec3, 4> kSamples{
        {{0.34F, 0.33F, 0.33F}, {0.9F, 0.05F, 0.05F}, {0.05F, 0.9F, 0.05F}, {0.05F, 0.05F, 0.9F}}};
    vec3 colour(0);
    for (const vec3 weights : kSamples) {
        vec2 uv(0);
        vec3 tint(0);
        for (int corner = 0; corner < 3; ++corner) {
            uv += weights[corner] * part.vertices[corners[corner]].uv;
            tint += weights[corner] * part.vertices[corners[corner]].colour;
        }
        const ivec2 place(glm::fract(uv) * float{kMaterialTexels});
        const u8vec4 texel = albedo.clamped(place.x, place.y);
        if (texel.a < 128) return true;
        colour += tint * linearFromSrgb(texel);
    }
    constexpr float kGreener = 1.2F;  // Than bark, even with lichen on it.
    return colour.g > kGreener * std::max(colour.r, colour.b);
}

std::vector<uint32_t> woodOf(const PlantPart& part, std::span<const uint32_t> indices, const Image& albedo) {
    std::vector<uint32_t> wood;
    for (; !indices.empty(); indices = indices.subspan(3)) {
        if (!looksLikeLeaf(part, indices.first<3>(), albedo))
            wood.insert(wood.end(), indices.begin(), indices.begin() + 3);
    }
    return wood;
}

bool reachesGround(const PlantPart& part, float heightMetres) {
    return std::ranges::any_of(part.levels.front().indices, [&](uint32_t index) {
        return part.vertices[index].anchor.z + part.vertices[index].offset.z < 0.05F * heightMetres;
    });
}

}  // namespace

PlantModel withoutLeaves(const ImportedPlant& plant) {
    PlantModel model = plant.model;
    const auto leafy =
        static_cast<size_t>(std::ranges::count(plant.materials, true, &PlantMaterial::foliage));
    if (leafy > 0 && leafy < plant.materials.size()) {
        std::erase_if(model.parts,
                      [&](const PlantPart& part) { return plant.materials[part.material].foliage; });
        return model;
    }
    for (PlantPart& part : model.parts) {
        for (PartLevel& level : part.levels)
            level.indices = woodOf(part, level.indices, plant.materials[part.material].albedo);
        // What is left of cut-out flowers or fruit would hang in the air.
        if (leafy > 0 && !reachesGround(part, model.size.heightMetres)) part.levels = {};
    }
    return model;
}

}  // namespace verdure
