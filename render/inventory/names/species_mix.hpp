// The species of a stand and their shares, where numbered columns hold them.
#pragma once

#include "render/inventory/columns/cells.hpp"
#include "render/inventory/stand_table.hpp"

namespace verdure {

/// One of a stand's species, as in SPECIES_CD_2 with SPECIES_PCT_2.
struct MixColumns {
    Column name;
    Column share;
};

/// Empty unless the header has numbered columns of species and shares.
std::vector<MixColumns> mixColumnsOf(const Header& header);

std::vector<NamedShare> mixIn(const TableRow& row, std::span<const MixColumns> columns, CellReader& cells);

}  // namespace verdure
