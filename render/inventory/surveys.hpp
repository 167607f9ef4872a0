// Lists that hold several surveys of the same trees.
#pragma once

#include "render/inventory/tree_records.hpp"

namespace verdure {

/// What is known of a tree's row, beside the tree.
struct SurveyRow {
    uint32_t line = 0;
    int year = 0;
    uint32_t stem = 0;  ///< A hash of what tells it from the tree's other stems, which have their own dates.
    bool placed = true;
    bool gone = false;
    bool outdated = false;  ///< A later survey has the same tree.
};

/// Marks the rows that a later survey outdates. Rows are of one tree if they share a position, or have one id
/// and lie within `nearUnits`. The latest row takes any position, size or name that it lacks from an earlier
/// one.
void markOutdated(TreeRecords& records, std::span<SurveyRow> rows, double nearUnits);

}  // namespace verdure
