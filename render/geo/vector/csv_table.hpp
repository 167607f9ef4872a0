#pragma once

#include "render/geo/vector/table.hpp"

namespace verdure {

/// GDAL splits the lines. Its CSV driver is not used, since that takes the first line for the header.
std::unique_ptr<Table> openCsvTable(const TableSource& source, const HeaderTest& isHeader);

}  // namespace verdure
