// Rows of text, with or without shapes, from a CSV file or any vector file that GDAL opens.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "render/geo/area.hpp"
#include "render/geo/crs.hpp"

namespace verdure {

constexpr size_t kMaxTableBytes = size_t{2} << 30;

struct TableRow {
    size_t number = 0;               ///< Its line in a text file; otherwise its feature, from 1.
    std::vector<std::string> cells;  ///< One for each column, trimmed.
    std::optional<dvec2> point;
    std::vector<Ring> rings;  ///< The outlines and holes of its polygons.
    double shapeArea = 0;     ///< Of an outline that stands for a point, in the file's units.
    std::string fault;        ///< Why the row cannot be used; empty if it can.
    bool cutShort = false;    ///< Its line had fewer cells than the header.
};

/// With `PointsOrOutlines`, a polygon gives its centroid and its area.
enum class TableShapes : uint8_t { None, Points, Polygons, PointsOrOutlines, Lines };

struct TableSource {
    std::filesystem::path path;
    std::string encoding;  ///< A name that iconv knows; empty for UTF-8, or for what the file declares.
    std::string table;     ///< Empty for the first that suits.
};

/// Read once, from the top. Every fault is an InputError that names the file.
class Table {
public:
    virtual ~Table() = default;

    /// False after the last row. Empty rows are passed over.
    virtual bool next(TableRow& row) = 0;

    [[noreturn]] void fail(std::string_view problem) const;
    [[noreturn]] void fail(const TableRow& row, std::string_view problem) const;
    /// Such as "line 12".
    std::string placeOf(const TableRow& row) const { return placeOf(row.number); }
    std::string placeOf(size_t rowNumber) const;

    std::filesystem::path path;
    std::string name;                 ///< Which of the file's `tables` it is.
    std::vector<std::string> tables;  ///< Empty for a text file.
    std::vector<std::string> columns;
    std::optional<Crs> crs;
    bool hasShapes = false;
    TableShapes shapes = TableShapes::None;  ///< Those that its layer declares, if it declares one kind.
    char separator = 0;                      ///< It parts a text file's cells. Other files have 0.
};

/// Tells a text file's header from any title above it.
using HeaderTest = std::function<bool(const std::vector<std::string>&)>;

/// Of a file with several layers, it takes the one that is named, or the first with the `wanted` shapes, or
/// the first whose columns pass the test.
std::unique_ptr<Table> openTable(const TableSource& source, TableShapes wanted, const HeaderTest& isHeader);

/// Without spaces at either end, no-break spaces included.
std::string_view trimmed(std::string_view text);
bool isUtf8(std::string_view text);

}  // namespace verdure
