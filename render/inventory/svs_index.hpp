// An index of the Stand Visualization System, which names a stand file for each year.
#pragma once

#include "render/inventory/report.hpp"
#include "render/inventory/tree_records.hpp"

namespace verdure {

/// Reads an index as one list of several surveys, or else a single stand file.
TreeRecords readSvsLayer(const TableLayer& layer, InventoryReport& report);

}  // namespace verdure
