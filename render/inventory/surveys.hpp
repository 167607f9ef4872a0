// Lists that hold several surveys of the same trees.
#pragma once

#include <span>

#include "render/inventory/tree_records.hpp"

namespace verdure {

/// What is known of a tree's row, beside the tree.
struct SurveyRow {
    uint32_t line = 0;
    int year = 0;
    uint32_t stem = 0;  ///< A hash of what tells it from the tree's other stems, which have their own dates.
    bool placed = true;
    bool gone = false;
    std::optional<uint32_t> successor;  ///< The row of the same tree in the next survey that lists it.
};

/// False for the number of a census, and for a year that cannot be drawn.
bool isCalendarYear(int year);

/// The latest of `years` that is not after `year`, or else the first. They are in ascending order.
int surveyAt(std::span<const int> years, int year);

/// The survey that a scene of the list opens with, given the scene's own year. It is empty if the list names
/// no year.
std::optional<int> openingSurveyOf(const TreeRecords& records, std::optional<int> sceneYear);

/// Those that stand in a year.
std::vector<ListedTree> treesOfYear(std::span<const ListedTree> trees, int year);

/// Links the rows of each tree, and numbers the trees. Rows are of one tree if they share a position, or have
/// one id and lie within 5 m. A row takes any size or name that it lacks from an earlier one, and all the
/// rows of a tree take its latest position and its first number.
void linkSurveys(TreeRecords& records, std::span<SurveyRow> rows, double metresPerUnit);

/// Gives the list its years. If it measures trees again in later years, it also gives each row the years in
/// which it holds. Otherwise the list has one year at most, and only rows with no successor count.
void dateSurveys(TreeRecords& records, std::span<const SurveyRow> rows, double metresPerUnit);

}  // namespace verdure
