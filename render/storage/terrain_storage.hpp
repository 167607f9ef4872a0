#pragma once

#include "render/core/slot_table.hpp"
#include "render/frame/frame_plan.hpp"
#include "render/gl/objects.hpp"

namespace verdure {

/// Keeps terrain tiles in the layers of texture arrays.
class TerrainStorage {
public:
    explicit TerrainStorage(size_t budgetBytes);

    /// Uploads the tiles that are missing, and binds them with the plan's quads.
    void bind(const FramePlan& plan);

private:
    std::vector<uint32_t> storeTiles(const FramePlan& plan);
    std::vector<uint32_t> storeSunTiles(const FramePlan& plan);

    SlotTable<TileKey> tileSlots_;
    SlotTable<TileKey> sunSlots_;
    gl::Texture heights_;
    std::array<gl::Texture, 6> paints_;  ///< A tile's images.
    gl::Texture sunTiles_;
    gl::Buffer quads_;
};

}  // namespace verdure
