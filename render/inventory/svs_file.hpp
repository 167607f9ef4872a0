#pragma once

#include "render/inventory/report.hpp"
#include "render/inventory/tree_records.hpp"

namespace verdure {

/// Reads a tree list of the Stand Visualization System (McGaughey 1997), in format 1 or 2.
TreeRecords readSvsFile(const std::filesystem::path& path, InventoryReport& report);

}  // namespace verdure
