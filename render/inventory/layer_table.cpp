#include "render/inventory/layer_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "render/core/text.hpp"
#include "render/inventory/keys.hpp"

namespace verdure {
namespace {

std::unique_ptr<Table> openLayer(const TableLayer& layer, TableShapes wanted, const HeaderTest& isHeader,
                                 std::span<const std::string> usualTables) {
    std::unique_ptr<Table> table = openTable({layer.file, layer.encoding, layer.table}, wanted, isHeader);
    if (!layer.table.empty() || table->hasShapes) return table;
    for (const std::string& usual : usualTables) {
        if (std::ranges::count(table->tables, lowerCase(usual), lowerCase) > 0)
            return openTable({layer.file, layer.encoding, usual}, wanted, isHeader);
    }
    return table;
}

}  // namespace

std::string selectionKeyOf(std::string_view value) {
    constexpr size_t kExactDigits = 15;
    if (value.ends_with(".0") && plainNumber(value)) value.remove_suffix(2);
    return value.size() <= kExactDigits && plainNumber(value) ? valueKeyOf(value) : lowerCase(value);
}

LayerTable::LayerTable(const TableLayer& layer, TableShapes wanted, const HeaderTest& isHeader,
                       std::span<const std::string> usualTables)
    : table_(openLayer(layer, wanted, isHeader, usualTables)) {
    constexpr size_t kSampleRows = 5000;
    for (const auto& [column, values] : layer.select) select(column, values);
    for (TableRow row; sample_.size() < kSampleRows && nextSelected(row);) sample_.push_back(row);
    if (sample_.empty() && !selections_.empty()) table_->fail("no row has the values that --select asks for");
}

void LayerTable::select(const std::string& column, const std::vector<std::string>& values) {
    const std::vector<std::string>& names = table_->columns;
    auto found = std::ranges::find(names, column);
    if (found == names.end()) found = std::ranges::find(names, keyOf(column), keyOf);
    if (found == names.end()) {
        table_->fail(
            fmt::format("it has no column '{}' for --select; {}", excerpt(column), columnsText(*table_)));
    }
    Selection selection{static_cast<size_t>(found - names.begin())};
    for (const std::string& value : values) selection.keys.push_back(selectionKeyOf(value));
    selections_.push_back(std::move(selection));
}

bool LayerTable::nextSelected(TableRow& row) {
    const auto holds = [&](const Selection& selection) {
        return isAmong(selectionKeyOf(row.cells[selection.column]), selection.keys);
    };
    while (!ended_) {
        ended_ = !table_->next(row);
        if (!ended_ && std::ranges::all_of(selections_, holds)) return true;
    }
    return false;
}

bool LayerTable::next(TableRow& row) {
    if (given_ == sample_.size()) return nextSelected(row);
    row = sample_[given_++];
    return true;
}

std::string columnsText(const Table& table) {
    constexpr size_t kMostShown = 40;
    if (!std::ranges::all_of(table.columns, isUtf8)) return fmt::format("its header is {}", kEncodingAdvice);
    std::vector<std::string> names(std::min(table.columns.size(), kMostShown));
    std::transform(table.columns.begin(), table.columns.begin() + std::ssize(names), names.begin(), excerpt);
    const std::string others = table.tables.size() > 1 ? fmt::format("; --table chooses among its tables: {}",
                                                                     fmt::join(table.tables, ", "))
                                                       : "";
    return fmt::format("its columns are: {}{}", fmt::join(names, ", "), others);
}

}  // namespace verdure
