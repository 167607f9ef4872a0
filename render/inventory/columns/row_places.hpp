#pragma once

#include "render/inventory/columns/cells.hpp"
#include "render/inventory/tree_records.hpp"

namespace verdure {

/// Settles whether a table's shapes or its columns place its rows, and drops the columns if they do not.
/// Refuses a table that has neither. The result has no bounds yet.
Georeference settlePlaces(Columns& columns, const LayerTable& rows);

/// Empty if the row has no position.
std::optional<dvec2> positionIn(const TableRow& row, const Columns& columns, CellReader& cells);

/// About how many metres one of the file's units is, near a point of it.
dvec2 metresPerUnitAt(const Georeference& place, const std::optional<Crs>& statedCrs, dvec2 point);

}  // namespace verdure
