#include "render/storage/sky_storage.hpp"

namespace verdure {

/// These are few and small, so each goes anew into the layer that has its quad's number.
gl::Bindings SkyStorage::storeContacts(const FramePlan& plan) {
    const auto layers = static_cast<int>(std::max<size_t>(plan.terrain.size(), 1));
    if (contacts_.name() == 0 || contacts_.shape().depth < layers)
        contacts_ = gl::Texture({GL_TEXTURE_2D_ARRAY, gl::kByte, ivec2(gpu::kTileCells + 1), layers});
    for (int layer = 0; layer < std::ssize(plan.terrain); ++layer) {
        if (const auto& tile = plan.terrain[layer].contactTile) contacts_.write(tile->light.values(), layer);
    }
    return gl::texture(gpu::kContactUnit, contacts_);
}

StoredSkies SkyStorage::store(const FramePlan& plan) {
    std::vector<const SkyTile*> tiles;
    std::vector<TileKey> keys;
    for (const PlannedQuad& planned : plan.terrain) {
        if (planned.skyTile) keys.push_back(tiles.emplace_back(planned.skyTile.get())->key);
    }
    const auto assignment = slots_.assign(keys);
    if (assignment.grew) {
        tiles_ = gl::Texture({.target = GL_TEXTURE_2D_ARRAY,
                              .format = gl::kFourBytes,
                              .size = {gpu::kSkyTexels, gpu::kSkyLayers * gpu::kSkyTexels},
                              .depth = static_cast<int>(slots_.capacity())});
    }
    for (const size_t index : assignment.toFill)
        tiles_.write(tiles[index]->texels, static_cast<int>(assignment.slots[index]));

    // The plan lists its quads depth first, so the finer ones come straight after the one with their tile.
    StoredSkies stored{gl::texture(gpu::kSkyTileUnit, tiles_) + storeContacts(plan)};
    size_t met = 0;
    for (const PlannedQuad& planned : plan.terrain) {
        met += planned.skyTile ? 1 : 0;
        const bool isServed = met > 0 && planned.tile->key.quad.level >= kPlantLevel;
        stored.layers.push_back(isServed ? static_cast<float>(assignment.slots[met - 1]) : -1);
    }
    return stored;
}

}  // namespace verdure
