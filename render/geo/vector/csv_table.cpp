#include "render/geo/vector/csv_table.hpp"

#include <algorithm>

#include <cpl_csv.h>
#include <cpl_string.h>
#include <fmt/format.h>

#include "render/core/input_files.hpp"
#include "render/geo/source_files.hpp"
#include "render/geo/vector/text_encoding.hpp"

namespace verdure {
namespace {

constexpr size_t kLastHeaderLine = 50;
constexpr size_t kMaxLineBytes = 1 << 20;

size_t filledCells(const std::vector<std::string>& cells) {
    return cells.size() - std::ranges::count(cells, std::string());
}

class CsvTable : public Table {
public:
    CsvTable(const TableSource& source, const HeaderTest& isHeader) {
        path = source.path;
        noteInputFile(containerOf(path));
        file_.reset(VSIFOpenL(path.c_str(), "rb"));
        if (!file_) fail(fmt::format("cannot read it: {}", std::generic_category().message(errno)));
        if (!source.encoding.empty()) decode(source.encoding);
        const Header header = findHeader(isHeader);
        if (header.filled == 0) fail("it is empty");
        rewind(header.separator);
        while (line_ < header.line && readLine(columns)) continue;
    }

    bool next(TableRow& row) override {
        do {
            row.number = line_ + 1;
            if (!readLine(row.cells)) return false;
        } while (filledCells(row.cells) == 0);
        while (row.cells.size() > columns.size() && row.cells.back().empty()) row.cells.pop_back();
        checkShape(row);
        row.cutShort = row.cells.size() < filledCells(columns);
        row.cells.resize(columns.size());
        return true;
    }

private:
    struct Header {
        char separator = ',';
        size_t line = 0;
        size_t filled = 0;
    };

    /// Goes on with a copy of the file in UTF-8.
    void decode(const std::string& encoding) {
        GByte* bytes = nullptr;
        vsi_l_offset size = 0;
        if (VSIIngestFile(file_.get(), nullptr, &bytes, &size, kMaxTableBytes) == 0) fail("cannot read it");
        const std::unique_ptr<GByte, decltype(&VSIFree)> owner(bytes, &VSIFree);
        decoded_ = utf8From({reinterpret_cast<const char*>(bytes), size}, encoding, path.string());
        const std::string copy = fmt::format("/vsimem/{}.csv", fmt::ptr(this));
        file_.reset(VSIFileFromMemBuffer(copy.c_str(), reinterpret_cast<GByte*>(decoded_.data()),
                                         decoded_.size(), FALSE));
        VSIUnlink(copy.c_str());
    }

    /// If no line passes the test, the first of the widest, so that a message can list its columns.
    Header findHeader(const HeaderTest& isHeader) {
        Header widest;
        std::vector<std::string> cells;
        for (const char candidate : {',', ';', '\t', '|'}) {
            rewind(candidate);
            while (line_ < kLastHeaderLine && readLine(cells)) {
                const Header header{separator, line_, filledCells(cells)};
                if (isHeader(cells)) return header;
                if (header.filled > widest.filled) widest = header;
            }
        }
        return widest;
    }

    void rewind(char newSeparator) {
        separator = newSeparator;
        line_ = 0;
        VSIRewindL(file_.get());
    }

    bool readLine(std::vector<std::string>& cells) {
        const std::array<char, 2> delimiter{separator, 0};
        CPLErrorReset();
        char** parsed =
            CSVReadParseLine3L(file_.get(), kMaxLineBytes, delimiter.data(), /*bHonourStrings=*/true,
                               /*bKeepLeadingAndClosingQuotes=*/false, /*bMergeDelimiter=*/false,
                               /*bSkipBOM=*/true);
        const CPLStringList list(parsed);
        if (CPLGetLastErrorType() == CE_Failure)
            fail(fmt::format("line {}: {}", line_ + 1, CPLGetLastErrorMsg()));
        if (parsed == nullptr) return false;
        cells.resize(list.size());
        for (size_t index = 0; index < cells.size(); ++index) {
            cells[index] = trimmed(parsed[index]);
            line_ += std::ranges::count(cells[index], '\n');
        }
        ++line_;
        return true;
    }

    /// A lone quote, such as an inch mark, swallows the lines up to the next one.
    bool holdsRows(const std::string& cell) const {
        return cell.find('\n') != std::string::npos &&
               static_cast<size_t>(std::ranges::count(cell, separator)) + 1 >= columns.size();
    }

    void checkShape(TableRow& row) const {
        if (std::ranges::any_of(row.cells, [this](const std::string& cell) { return holdsRows(cell); }))
            fail(row, "a quotation mark opens a cell that runs on over other rows; remove or double it");
        row.fault.clear();
        if (row.cells.size() <= columns.size()) return;
        row.fault = fmt::format("it has {} cells, and the header has {}; quote cells that hold a '{}'{}",
                                row.cells.size(), columns.size(), separator,
                                separator == ',' ? ", or write numbers with a decimal point" : "");
    }

    struct Closer {
        void operator()(VSILFILE* file) const { VSIFCloseL(file); }
    };
    std::string decoded_;
    std::unique_ptr<VSILFILE, Closer> file_;
    size_t line_ = 0;
};

}  // namespace

std::unique_ptr<Table> openCsvTable(const TableSource& source, const HeaderTest& isHeader) {
    return std::make_unique<CsvTable>(source, isHeader);
}

}  // namespace verdure
