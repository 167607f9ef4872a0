// The table of clumps of grass and flowers. See docs/export.md.
#pragma once

#include "render/output/export/plant_table.hpp"

namespace verdure {

/// The scene must outlive it. Its visit throws InputError, blaming `bbox`, for too large a box.
PointTable clumpTable(const Scene& scene, const PlantQuery& query, size_t maxRows);

}  // namespace verdure
