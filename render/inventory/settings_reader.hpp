#pragma once

#include "render/core/json_reader.hpp"
#include "render/inventory/settings.hpp"

namespace verdure {

constexpr Limits kPlotSizeMetres{1, 10'000};

/// From a scene file's `trees`, `stands`, `canopy_height`, `species_map` and `species_names`.
InventorySettings readInventorySettings(const JsonReader& root);

}  // namespace verdure
