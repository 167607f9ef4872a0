#pragma once

#include "render/geo/vector/table.hpp"
#include "render/inventory/settings.hpp"

namespace verdure {

/// The first rows of a table. Their values are the evidence for what its columns hold.
using Sample = std::span<const TableRow>;

/// The rows of a file that a layer selects. The first are read ahead, as a sample.
class LayerTable {
public:
    /// Of a database's tables with no shapes, the first that is among the `usualTables` is read.
    LayerTable(const TableLayer& layer, TableShapes wanted, const HeaderTest& isHeader,
               std::span<const std::string> usualTables = {});

    const Table& table() const { return *table_; }
    Sample sample() const { return sample_; }
    /// Gives every row, those of the sample included. False after the last.
    bool next(TableRow& row);

private:
    struct Selection {
        size_t column;
        std::vector<std::string> keys;
    };

    void select(const std::string& column, const std::vector<std::string>& values);
    bool nextSelected(TableRow& row);

    std::unique_ptr<Table> table_;
    std::vector<Selection> selections_;
    std::vector<TableRow> sample_;
    size_t given_ = 0;
    bool ended_ = false;
};

/// What two spellings of one id have in common. Punctuation counts, since plots 1-12 and 11-2 differ. So do
/// all the digits of an id too long for a double.
std::string selectionKeyOf(std::string_view value);

/// A table's columns, for a message.
std::string columnsText(const Table& table);

constexpr std::string_view kEncodingAdvice =
    "not UTF-8 text; give its encoding, such as --encoding windows-1252, or save it as UTF-8";

}  // namespace verdure
