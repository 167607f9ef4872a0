#pragma once

#include "render/inventory/columns/cell_values.hpp"
#include "render/inventory/columns/columns.hpp"
#include "render/inventory/report.hpp"

namespace verdure {

/// A few bad cells are slips of the pen, and more betray a wrong column or unit.
constexpr bool areFew(size_t bad, size_t all) {
    return 10 * bad <= all;
}

/// Reads a table's cells as numbers and text. A bad cell reads as empty, and is kept for `tell`. A number
/// whose decimal mark is ambiguous is an InputError that names the line.
class CellReader {
public:
    explicit CellReader(const Table& table) : table_(table), tallies_(table.columns.size()) {}

    /// Counts a row. False if it is malformed, and must be left out.
    bool accept(const TableRow& row);

    /// Empty if there is no such column, or the cell says that nothing is known.
    std::optional<double> number(const TableRow& row, const std::optional<Column>& column);
    std::optional<dvec2> pair(const TableRow& row, const Column& column);
    std::optional<int> year(const TableRow& row, const std::optional<Column>& column);
    std::string_view text(const TableRow& row, const std::optional<Column>& column);
    /// 0 if nothing is known, which lists also write as a negative number.
    float metres(const TableRow& row, const std::optional<Column>& column);

    /// Notes that a cell which has been read is bad after all.
    void reject(const TableRow& row, const Column& column, std::string_view problem);
    /// Notes that a row is left out.
    void reject(const TableRow& row, std::string_view problem);
    [[noreturn]] void fail(const TableRow& row, const Column& column, std::string_view problem) const;

    /// Reports a few bad cells or rows by line, and refuses many.
    void tell(const Columns& columns, InventoryReport& report) const;

private:
    struct Tally {
        void add(std::string fault);
        std::string text() const;

        size_t filled = 0;
        size_t bad = 0;
        std::vector<std::string> first;
    };

    /// Empty if there is nothing to read in it.
    std::string_view filledCell(const TableRow& row, const Column& column);
    std::optional<Quantity> quantity(const TableRow& row, const std::optional<Column>& column);
    void checkDecimalMark(const TableRow& row, const Column& column);
    std::string faultText(const TableRow& row, const Column& column, std::string_view problem) const;

    const Table& table_;
    std::vector<Tally> tallies_;  ///< For each column.
    Tally rows_;
    bool sawDecimalComma_ = false;
    std::string pointOrThousands_;  ///< Where the first number like 1.234 stood.
    std::string notUtf8_;           ///< Where the first such text stood.
};

}  // namespace verdure
