#pragma once

#include "render/core/slot_table.hpp"
#include "render/frame/frame_plan.hpp"
#include "render/gl/bindings.hpp"

namespace verdure {

/// Keeps terrain tiles in the layers of texture arrays.
class TerrainStorage {
public:
    static constexpr size_t kQuadBytes =
        37 * square(gpu::kTileCells + 1) + 8 * square(gpu::kSunTileCells + 1);

    explicit TerrainStorage(SpareSlots spare)
        : tileSlots_(gl::kMaxLayers, spare), sunSlots_(gl::kMaxLayers, spare) {}

    /// Uploads the tiles that are missing, and the plan's quads.
    gl::Bindings store(const FramePlan& plan, std::span<const float> skyLayers);

private:
    void fill(const SlotAssignment::Run& run, std::span<const PlannedQuad> quads);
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
