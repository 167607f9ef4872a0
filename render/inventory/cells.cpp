#include "render/inventory/cells.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <charconv>

#include "render/core/text.hpp"

namespace verdure {
namespace {

bool saysNothing(std::string_view cell) {
    static const std::vector<std::string> kWords{"",    "na",   "n/a",  "#n/a", "n.a.", "<na>",
                                                 "nan", "null", "none", "-",    ".",    "?"};
    return cell.size() <= 4 && isAmong(lowerCase(cell), kWords);
}

/// Whether the mark could be a thousands separator, as in 1,234.
bool mayGroupThousands(std::string_view cell, char mark) {
    if (cell.starts_with('-')) cell.remove_prefix(1);
    const size_t at = cell.find(mark);
    return at >= 1 && at <= 3 && cell.size() == at + 4 && !cell.starts_with('0');
}

}  // namespace

std::optional<double> plainNumber(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc() && end == text.end() && std::isfinite(value) ? std::optional(value)
                                                                             : std::nullopt;
}

std::optional<double> CellReader::number(const TableRow& row, const std::optional<Column>& column) {
    if (!column) return std::nullopt;
    const std::string& cell = row.cells[column->index];
    std::optional<double> value = plainNumber(cell);
    if (!value && saysNothing(cell)) return std::nullopt;
    if (!value) value = withDecimalComma(row, *column);
    if (table_.separator != 0 && pointOrThousands_.empty() && mayGroupThousands(cell, '.'))
        pointOrThousands_ = fmt::format("{}: column '{}': '{}'", table_.placeOf(row), column->name, cell);
    if (sawDecimalComma_ && !pointOrThousands_.empty()) {
        table_.fail(
            fmt::format("{} is ambiguous, since other numbers have a decimal comma; use one decimal mark "
                        "and no thousands separators",
                        pointOrThousands_));
    }
    return value;
}

double CellReader::withDecimalComma(const TableRow& row, const Column& column) {
    std::string cell = row.cells[column.index];
    // Spreadsheets separate with semicolons just where the comma is the decimal mark.
    const bool ambiguous = mayGroupThousands(cell, ',') && table_.separator != ';' && !sawDecimalComma_;
    std::ranges::replace(cell, ',', '.');
    const std::optional<double> value = plainNumber(cell);
    if (!value) fail(row, column, "is not a number; write it with no unit, note or thousands separator");
    if (ambiguous)
        fail(row, column, "may have a decimal comma or a thousands separator; use a decimal point");
    sawDecimalComma_ = true;
    return *value;
}

std::string_view CellReader::text(const TableRow& row, const std::optional<Column>& column) const {
    if (!column) return {};
    const std::string& cell = row.cells[column->index];
    if (!isUtf8(cell))
        table_.fail(row, fmt::format("column '{}' is not UTF-8 text; save the file as UTF-8", column->name));
    return saysNothing(cell) ? std::string_view() : cell;
}

float CellReader::metres(const TableRow& row, const std::optional<Column>& column) {
    const std::optional<double> value = number(row, column);
    return value > 0 ? static_cast<float>(std::min(*value * column->metresPerValue(), 1e9)) : 0;
}

void CellReader::fail(const TableRow& row, const Column& column, std::string_view problem) const {
    table_.fail(row,
                fmt::format("column '{}': '{}' {}", column.name, excerpt(row.cells[column.index]), problem));
}

}  // namespace verdure
