#include "render/inventory/species_map.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "render/core/files.hpp"
#include "render/core/json_reader.hpp"
#include "render/core/text.hpp"
#include "render/inventory/columns.hpp"

namespace verdure {
namespace {

using Header = std::vector<std::string>;
using SpeciesMap = std::map<std::string, std::string>;

constexpr size_t kMaxJsonBytes = 16 << 20;
constexpr size_t kMaxCodes = 200'000;

std::optional<size_t> firstOf(const Header& header, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        const auto found = std::ranges::find(header, key, keyOf);
        if (found != header.end()) return found - header.begin();
    }
    return std::nullopt;
}

std::optional<size_t> codeColumn(const Header& header) {
    return firstOf(header, {"code", "spcode", "speciescode", "spcd", "sp", "spp", "symbol", "mnemonic",
                            "abbreviation", "fvscode", "sourcespecies", "from"});
}

/// The columns that, joined, give a name: a genus and its epithet may each have one.
std::vector<size_t> nameColumns(const Header& header) {
    const std::optional<size_t> genus = firstOf(header, {"genus"});
    const std::optional<size_t> epithet = firstOf(header, {"species", "epithet"});
    if (genus && epithet) return {*genus, *epithet};
    const std::optional<size_t> name =
        firstOf(header, {"species", "scientificname", "latinname", "latin", "taxon", "genus", "speciesname",
                         "name", "commonname", "to"});
    return name ? std::vector{*name} : std::vector<size_t>();
}

bool isKnownHeader(const Header& header) {
    return codeColumn(header) && !nameColumns(header).empty();
}

SpeciesMap readTable(const std::filesystem::path& path) {
    const std::unique_ptr<Table> table = openTable(path, TableShapes::None, isKnownHeader);
    const Header& header = table->columns;
    const bool known = isKnownHeader(header);
    if (!known && header.size() - std::ranges::count(header, std::string()) != 2) {
        table->fail(fmt::format(
            "give it two columns, the code and then the name, or head them 'code' and 'species'; {}",
            columnsText(*table)));
    }
    const size_t code = known ? codeColumn(header).value_or(0) : 0;
    const std::vector<size_t> names = known ? nameColumns(header) : std::vector<size_t>{1};
    SpeciesMap map;
    if (!known) map[header[0]] = header[1];  // It may have no header.
    for (TableRow row; table->next(row);) {
        if (map.size() > kMaxCodes)
            table->fail(fmt::format("it has more than the limit of {} codes", kMaxCodes));
        std::string name;
        for (const size_t column : names) name += ' ' + row.cells[column];
        if (!row.cells[code].empty() && !trimmed(name).empty()) map[row.cells[code]] = trimmed(name);
    }
    if (map.empty()) table->fail("it has no codes");
    return map;
}

}  // namespace

SpeciesMap readSpeciesMap(const std::filesystem::path& path) {
    if (lowerCase(path.extension().string()) != ".json") return readTable(path);
    const JsonReader object = JsonReader::parse(readFile(path, kMaxJsonBytes), path.string());
    SpeciesMap map;
    for (const std::string& code : object.keys()) map[code] = object.at(code).text();
    return map;
}

}  // namespace verdure
