// A tally is a list with no coordinates, whose rows each stand for so many trees a hectare. These tell a
// tally from a list of single trees.
#pragma once

#include "render/inventory/columns/columns.hpp"
#include "render/inventory/tree_records.hpp"

namespace verdure {

bool isTallyHeader(const std::vector<std::string>& cells, const TableLayer& layer);

/// The columns of a tally. The result is empty if the table is none, so that `asPlaced`, its columns as a
/// list of single trees, hold.
std::optional<Columns> tallyColumnsOf(const LayerTable& rows, Sample sample, const TableLayer& layer,
                                      const Columns& asPlaced);

/// The square over which a tally is spread where no polygons are given.
Georeference plotOf(const TableLayer& layer);

}  // namespace verdure
