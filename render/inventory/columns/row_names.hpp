#pragma once

#include "render/inventory/columns/cells.hpp"

namespace verdure {

/// Passes over columns of names that must not be joined to the one that the user chose for the species.
void settleNameColumns(Columns& columns);

/// What a row calls its species. Names from several columns are parted by kNameSeparator, with the surest
/// first.
std::string speciesNameIn(const TableRow& row, const Columns& columns, CellReader& cells);

/// The names in such a text.
std::vector<std::string_view> namesIn(std::string_view text);

}  // namespace verdure
