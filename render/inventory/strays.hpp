#pragma once

#include "render/inventory/tree_records.hpp"

namespace verdure {

/// The indices, in order, of the few trees that lie far from all the rest, as a typing slip or a position of
/// 0,0 puts them. Many far trees are other plots, and no strays.
std::vector<size_t> straysAmong(std::span<const ListedTree> trees, double metresPerUnit);

}  // namespace verdure
