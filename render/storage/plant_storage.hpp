#pragma once

#include "render/core/slot_table.hpp"
#include "render/frame/plant_plan.hpp"
#include "render/gl/objects.hpp"

namespace verdure {

/// Keeps plant tiles in the slots of one buffer, a page to a slot, so that thin stands waste little room.
class PlantStorage {
public:
    explicit PlantStorage(size_t budgetBytes);

    /// Uploads the pages that are missing, and binds them with the plan's list.
    void bind(const PlantPlan& plan);

private:
    void fill(uint32_t slot, const PageSource& source);

    SlotTable<TileKey> slots_;
    gl::Buffer plants_;
    gl::Buffer pages_;
};

}  // namespace verdure
