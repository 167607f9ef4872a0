#include "render/frame/close_textures.hpp"

#include "render/bake/material_sections.hpp"
#include "render/species/import/close_material.hpp"
#include "shaders/blocks.h"
#include "shaders/mesh_choice.h"

namespace verdure {
namespace {

/// A smaller plant cannot show more texels than the usual size has, even if it uses only half of a texture.
constexpr float kLeastClosePixels = kMaterialTexels / 2.0F;
/// Four materials at 2,048 texels, or twenty at 1,024. They take 240 MiB on the device.
constexpr int kMostCloseSections = 80;

}  // namespace

std::map<SpeciesMaterial, int> chooseCloseLevels(const Scene& scene,
                                                 const std::set<SpeciesMaterial>& materials,
                                                 const std::map<int, uint32_t>& sizeClassOfSpecies) {
    const auto sizeClassOf = [&](const SpeciesMaterial& material) {
        return sizeClassOfSpecies.at(material.first);
    };
    std::vector<SpeciesMaterial> largestFirst(materials.begin(), materials.end());
    std::ranges::stable_sort(largestFirst, {}, sizeClassOf);
    int spareSections =
        std::min(kMostCloseSections, (1 << gpu::kMaterialBits) - static_cast<int>(materials.size()));
    std::map<SpeciesMaterial, int> levels;
    for (int level = 1; level <= kMostCloseLevels; ++level) {
        const int sections = sectionCountOf(level) - sectionCountOf(level - 1);
        for (const SpeciesMaterial& material : largestFirst) {
            if (spareSections < sections || sizeClassOf(material) > gpu::sizeClassOf(kLeastClosePixels))
                break;
            if (closeLevelsOf(scene.species[material.first], material.second) < level) continue;
            levels[material] = level;
            spareSections -= sections;
        }
    }
    return levels;
}

}  // namespace verdure
