#include "render/bake/material_sections.hpp"

namespace verdure {

int closeLevelOfSection(int section) {
    int level = 0;
    while (section >= sectionCountOf(level)) ++level;
    return level;
}

PlantMaterial cutSection(const PlantMaterial& whole, int section) {
    const int level = closeLevelOfSection(section);
    const int across = 1 << level;
    const int inLevel = section - (sectionCountOf(level) - across * across);
    const ivec2 corner = kMaterialTexels * ivec2(inLevel % across, inLevel / across);
    const auto cut = [&](const Image& map) {
        Image part{ivec2(kMaterialTexels)};
        for (int y = 0; y < kMaterialTexels; ++y)
            std::copy_n(&map.at(corner.x, corner.y + y), kMaterialTexels, &part.at(0, y));
        return part;
    };
    return {cut(whole.albedo), cut(whole.normal), whole.foliage};
}

}  // namespace verdure
