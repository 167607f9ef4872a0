#pragma once

#include "render/core/slot_table.hpp"
#include "render/frame/frame_plan.hpp"
#include "render/gl/bindings.hpp"

namespace verdure {

struct StoredSkies : gl::Bindings {
    /// For each of the plan's terrain quads, the layer of the tile that serves it, or -1.
    std::vector<float> layers;
};

/// Keeps sky tiles and contact tiles in the layers of texture arrays.
class SkyStorage {
public:
    static constexpr size_t kTileBytes = sizeof(u8vec4) * gpu::kSkyLayers * gpu::kSkyTexels * gpu::kSkyTexels;

    explicit SkyStorage(SpareSlots spare) : slots_(gl::kMaxLayers, spare) {}

    /// Uploads the tiles that are missing.
    StoredSkies store(const FramePlan& plan);

private:
    gl::Bindings storeContacts(const FramePlan& plan);

    SlotTable<TileKey> slots_;
    gl::Texture tiles_;
    gl::Texture contacts_;
};

}  // namespace verdure
