#include "render/bake/material_tiles.hpp"

namespace verdure {

int closeLevelOfTile(int tile) {
    int level = 0;
    while (tile >= tileCountOf(level)) ++level;
    return level;
}

PlantMaterial cutTile(const PlantMaterial& whole, int tile) {
    const int level = closeLevelOfTile(tile);
    const int across = 1 << level;
    const int inLevel = tile - (tileCountOf(level) - across * across);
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
