#pragma once

#include "render/inventory/columns.hpp"

namespace verdure {

/// The whole text as a finite number with a decimal point.
std::optional<double> plainNumber(std::string_view text);

/// Reads a table's cells as numbers and text. What is ambiguous is an InputError that names the line.
class CellReader {
public:
    explicit CellReader(const Table& table) : table_(table) {}

    /// Empty if there is no such column, or the cell says that nothing is known.
    std::optional<double> number(const TableRow& row, const std::optional<Column>& column);
    std::string_view text(const TableRow& row, const std::optional<Column>& column) const;
    /// 0 if nothing is known, which lists also write as a negative number.
    float metres(const TableRow& row, const std::optional<Column>& column);

    [[noreturn]] void fail(const TableRow& row, const Column& column, std::string_view problem) const;

private:
    double withDecimalComma(const TableRow& row, const Column& column);

    const Table& table_;
    bool sawDecimalComma_ = false;
    std::string pointOrThousands_;  ///< Where the first number like 1.234 stood.
};

}  // namespace verdure
