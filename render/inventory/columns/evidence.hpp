// Whether the values of a column suit a role.
#pragma once

#include "render/inventory/columns/headers.hpp"
#include "render/inventory/layer_table.hpp"

namespace verdure {

/// The cell's number, if it is above 0 and has no unit of its own.
std::optional<double> bareSizeIn(const TableRow& row, const Column& column);
std::vector<double> bareSizesIn(Sample sample, const Column& column);
/// How many cells say something.
size_t filledIn(Sample sample, const Column& column);

/// Whether the column counts up in whole numbers, as the row numbers that R and pandas write do.
bool holdsRowNumbers(Sample sample, const Column& column);

/// False if the column is empty, or its values cannot be what the role asks for.
bool valuesSuit(Role role, const Column& column, Sample sample, const TableFormat& format);

}  // namespace verdure
