#pragma once

#include "render/geo/vector/table.hpp"

namespace verdure {

std::unique_ptr<Table> openVectorTable(const TableSource& source, TableShapes wanted,
                                       const HeaderTest& isHeader);

}  // namespace verdure
