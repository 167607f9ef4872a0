#include "render/inventory/columns/cells.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/core/text.hpp"
#include "render/inventory/keys.hpp"

namespace verdure {
namespace {

/// Whether the mark could be a thousands separator, as in 1,234.
bool mayGroupThousands(std::string_view cell, char mark) {
    if (cell.starts_with('-')) cell.remove_prefix(1);
    const size_t at = cell.find(mark);
    return at >= 1 && at <= 3 && cell.find_last_of("0123456789") == at + 3 && !cell.starts_with('0') &&
           cell.find('-') == std::string_view::npos;
}

std::string columnAdvice(Role role) {
    if (role > Role::Id) return "";
    if (role <= Role::Position) return fmt::format(", or give --column {}=NAME", nameOfRole(role));
    return fmt::format(", give --column {0}=NAME[:UNIT], or leave it out with --column {0}=",
                       nameOfRole(role));
}

}  // namespace

void CellReader::Tally::add(std::string fault) {
    constexpr size_t kMostShown = 10;
    if (bad++ < kMostShown) first.push_back(std::move(fault));
}

std::string CellReader::Tally::text() const {
    return fmt::format("{}{}", fmt::join(first, "; "),
                       bad > first.size() ? fmt::format("; and {} more", bad - first.size()) : "");
}

bool CellReader::accept(const TableRow& row) {
    ++rows_.filled;
    if (!row.fault.empty()) reject(row, row.fault);
    return row.fault.empty();
}

std::string_view CellReader::filledCell(const TableRow& row, const Column& column) {
    const std::string& cell = row.cells[column.index];
    if (saysNothing(cell)) return {};
    ++tallies_[column.index].filled;
    return cell;
}

std::optional<Quantity> CellReader::quantity(const TableRow& row, const std::optional<Column>& column) {
    if (!column) return std::nullopt;
    std::optional<Quantity> read;
    if (const std::optional<double> plain = plainNumber(row.cells[column->index])) {
        ++tallies_[column->index].filled;
        read = Quantity{*plain};
    } else if (const std::string_view cell = filledCell(row, *column); !cell.empty()) {
        read = quantityIn(cell);
        if (!read) reject(row, *column, "is not a number");
    }
    if (read) checkDecimalMark(row, *column);
    return read;
}

void CellReader::checkDecimalMark(const TableRow& row, const Column& column) {
    const std::string& cell = row.cells[column.index];
    if (!sawDecimalComma_ && cell.find(',') != std::string::npos) {
        // Spreadsheets separate with semicolons just where the comma is the decimal mark.
        if (mayGroupThousands(cell, ',') && table_.separator != ';')
            fail(row, column, "may have a decimal comma or a thousands separator; use a decimal point");
        sawDecimalComma_ = true;
    }
    if (table_.separator != 0 && pointOrThousands_.empty() && mayGroupThousands(cell, '.'))
        pointOrThousands_ = faultText(row, column, "is ambiguous");
    if (!sawDecimalComma_ || pointOrThousands_.empty()) return;
    table_.fail(fmt::format(
        "{}, since other numbers have a decimal comma; use one decimal mark and no thousands separators",
        pointOrThousands_));
}

std::optional<double> CellReader::number(const TableRow& row, const std::optional<Column>& column) {
    const std::optional<Quantity> read = quantity(row, column);
    return read ? std::optional(read->value) : std::nullopt;
}

float CellReader::metres(const TableRow& row, const std::optional<Column>& column) {
    const std::optional<Quantity> read = quantity(row, column);
    if (!read || read->value <= 0) return 0;
    const double metresPerValue = read->unit ? column->factor * read->unit->metres : column->metresPerValue();
    return static_cast<float>(std::min(read->value * metresPerValue, 1e9));
}

std::optional<dvec2> CellReader::pair(const TableRow& row, const Column& column) {
    const std::string_view cell = filledCell(row, column);
    if (cell.empty()) return std::nullopt;
    const std::optional<dvec2> read = pairIn(cell);
    if (!read) reject(row, column, "is not a position");
    return read && column.yFirst ? dvec2(read->y, read->x) : read;
}

std::optional<int> CellReader::year(const TableRow& row, const std::optional<Column>& column) {
    const std::string_view cell = column ? filledCell(row, *column) : std::string_view();
    if (cell.empty()) return std::nullopt;
    const std::optional<int> read = yearIn(cell);
    if (!read) reject(row, *column, "is not a year or a date");
    return read;
}

std::string_view CellReader::text(const TableRow& row, const std::optional<Column>& column) {
    const std::string_view cell = column ? filledCell(row, *column) : std::string_view();
    if (cell.empty() || isUtf8(cell)) return cell;
    if (notUtf8_.empty()) notUtf8_ = fmt::format("{}: column '{}'", table_.placeOf(row), column->name);
    return {};
}

std::string CellReader::faultText(const TableRow& row, const Column& column, std::string_view problem) const {
    return fmt::format("{}: column '{}': '{}' {}", table_.placeOf(row), column.name,
                       excerpt(row.cells[column.index]), problem);
}

void CellReader::reject(const TableRow& row, const Column& column, std::string_view problem) {
    tallies_[column.index].add(faultText(row, column, problem));
}

void CellReader::reject(const TableRow& row, std::string_view problem) {
    rows_.add(fmt::format("{}: {}", table_.placeOf(row), problem));
}

void CellReader::fail(const TableRow& row, const Column& column, std::string_view problem) const {
    table_.fail(faultText(row, column, problem));
}

void CellReader::tell(const Columns& columns, InventoryReport& report) const {
    const std::string file = table_.path.string();
    if (!areFew(rows_.bad, rows_.filled)) table_.fail(rows_.first.front());
    if (rows_.bad > 0) report.warnings.push_back(fmt::format("{}: rows left out: {}", file, rows_.text()));
    if (!std::ranges::all_of(table_.columns, isUtf8) || !notUtf8_.empty()) {
        report.addDoubt(
            fmt::format("{}: {} is {}", file, notUtf8_.empty() ? "its header" : notUtf8_, kEncodingAdvice),
            "that text is not used");
    }
    for (size_t index = 0; index < tallies_.size(); ++index) {
        const Tally& tally = tallies_[index];
        if (tally.bad == 0) continue;
        const std::optional<Role> role = columns.roleOf(index);
        if (areFew(tally.bad, std::max(tally.filled, rows_.filled / 2))) {
            report.warnings.push_back(fmt::format("{}: cells left out: {}", file, tally.text()));
            continue;
        }
        const std::string problem =
            fmt::format("{}, and {} of that column's {} values cannot be used; correct them{}",
                        tally.first.front(), tally.bad, tally.filled, role ? columnAdvice(*role) : "");
        if (!role || *role <= Role::Position || columns[*role]->chosen) table_.fail(problem);
        report.addDoubt(fmt::format("{}: {}", file, problem), "they are left out");
    }
}

}  // namespace verdure
