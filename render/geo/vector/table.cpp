#include "render/geo/vector/table.hpp"

#include <cpl_string.h>
#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/geo/gdal.hpp"
#include "render/geo/vector/csv_table.hpp"
#include "render/geo/vector/vector_table.hpp"

namespace verdure {

void Table::fail(std::string_view problem) const {
    throw InputError(fmt::format("{}: {}", path.string(), problem));
}

void Table::fail(const TableRow& row, std::string_view problem) const {
    fail(fmt::format("{}: {}", placeOf(row), problem));
}

std::string Table::placeOf(size_t rowNumber) const {
    return fmt::format("{} {}", separator != 0 ? "line" : "feature", rowNumber);
}

std::unique_ptr<Table> openTable(const TableSource& source, TableShapes wanted, const HeaderTest& isHeader) {
    const std::filesystem::path& path = source.path;
    startGdal();
    std::error_code error;  // GDAL also opens what is not a plain file.
    if (const uintmax_t size = std::filesystem::file_size(path, error); !error && size > kMaxTableBytes) {
        throw InputError(
            fmt::format("{}: it is {} bytes long, and the limit is {}", path.string(), size, kMaxTableBytes));
    }
    static const std::vector<std::string> kTextExtensions{".csv", ".tsv", ".txt"};
    const bool text = isAmong(lowerCase(path.extension().string()), kTextExtensions);
    if (text && !source.table.empty())
        throw InputError(fmt::format("{}: it is one table, so --table does not apply", path.string()));
    return text ? openCsvTable(source, isHeader) : openVectorTable(source, wanted, isHeader);
}

std::string_view trimmed(std::string_view text) {
    const auto isPlain = [](char letter) { return letter > ' ' && letter <= '~'; };
    if (text.empty() || (isPlain(text.front()) && isPlain(text.back()))) return text;
    for (size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : {" ", "\t", "\r", "\xc2\xa0"}) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

bool isUtf8(std::string_view text) {
    return CPLIsUTF8(text.data(), static_cast<int>(text.size())) != 0;
}

}  // namespace verdure
