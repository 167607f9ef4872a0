// The units of a table's sizes, where its headers do not state them.
#pragma once

#include "render/inventory/columns/columns.hpp"
#include "render/inventory/report.hpp"

namespace verdure {

/// Whether a row holds units and no values, as the one under a header often does.
bool isUnitsRow(const TableRow& row);
/// Gives the units of such a row to the columns that have none.
void takeUnits(const TableRow& row, Columns& columns);

/// Gives units to a list's heights, trunks and crowns, which it weighs together. Heights that are left with
/// none are in metres, and await `confirmHeightUnit`. A trunk column whose unit stays in doubt is passed
/// over.
void settleSizeUnits(Columns& columns, const LayerTable& rows, InventoryReport& report);

/// Refuses heights that are too tall for the column's unit, apart from a few slips. If it has no unit, it
/// gets metres. `owners` is what the report calls the rows, such as "trees".
void confirmHeightUnit(Column& column, std::vector<float> heightsMetres, const Table& table,
                       std::string_view owners, InventoryReport& report);

}  // namespace verdure
