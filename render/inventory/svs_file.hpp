#pragma once

#include "render/inventory/report.hpp"
#include "render/inventory/tree_records.hpp"

namespace verdure {

/// Reads a tree list of the Stand Visualization System (McGaughey 1997), in format 1 or 2.
TreeRecords readSvsFile(const std::filesystem::path& path, InventoryReport& report);

/// The same for one year of an index, in which a stand may have no trees.
TreeRecords readSvsSurvey(const std::filesystem::path& path, InventoryReport& report);

/// The lines of an SVS file or index, whatever ends them.
std::vector<std::string> svsLinesOf(const std::filesystem::path& path);

/// What follows KEY= in a title such as "Stand=7 Year=2011 Inventory conditions". It is empty if nothing
/// does.
std::string valueInSvsTitle(std::string_view title, const std::string& key);

/// The calendar year that a title states, with or without "Year=".
std::optional<int> yearInSvsTitle(std::string_view title);

}  // namespace verdure
