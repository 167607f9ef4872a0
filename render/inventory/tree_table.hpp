#pragma once

#include "render/inventory/report.hpp"
#include "render/inventory/settings.hpp"
#include "render/inventory/tree_records.hpp"

namespace verdure {

/// Reads a CSV or vector file of trees. `statedCrs` is the one for files that carry none.
TreeRecords readTreeTable(const TableLayer& layer, const std::optional<Crs>& statedCrs,
                          InventoryReport& report);

}  // namespace verdure
