#pragma once

#include "render/core/slot_table.hpp"
#include "render/frame/plant_plan.hpp"
#include "render/gl/bindings.hpp"

namespace verdure {

/// Keeps plant tiles in the slots of one buffer, a page to a slot, so that thin stands waste little room.
class PlantStorage {
public:
    static constexpr size_t kPageBytes = gpu::kPagePlants * sizeof(gpu::PackedPlant);

    explicit PlantStorage(SpareSlots spare) : slots_(gl::kMaxStorageBytes / kPageBytes, spare) {}

    /// Uploads the pages that are missing, and the plan's list of them.
    gl::Bindings store(const PlantPlan& plan, std::span<const float> skyLayers);

private:
    void fill(const SlotAssignment::Run& run, std::span<const PageSource> sources);

    SlotTable<TileKey> slots_;
    gl::Buffer plants_;
    gl::Buffer pages_;
};

}  // namespace verdure
