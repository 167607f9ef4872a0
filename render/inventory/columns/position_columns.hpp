#pragma once

#include "render/inventory/columns/headers.hpp"
#include "render/inventory/layer_table.hpp"

namespace verdure {

/// Either two columns for the axes, or one for both. Any may be missing.
struct PositionColumns {
    std::optional<Column> x, y, both;
};

/// Chooses the columns that place a table's rows, apart from those that the layer names. Where the header has
/// both, `preferDegrees` takes longitude and latitude before x and y.
PositionColumns choosePositionColumns(const Header& header, Sample sample, const TableLayer& layer,
                                      bool preferDegrees);

}  // namespace verdure
