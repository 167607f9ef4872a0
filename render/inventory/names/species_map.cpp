#include "render/inventory/names/species_map.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "render/core/files.hpp"
#include "render/core/json_reader.hpp"
#include "render/core/text.hpp"
#include "render/inventory/keys.hpp"
#include "render/inventory/layer_table.hpp"
#include "render/inventory/tree_config.hpp"

namespace verdure {
namespace {

using Names = std::vector<std::string>;
using SpeciesMap = std::map<std::string, std::string>;

constexpr size_t kMaxJsonBytes = 16 << 20;
constexpr size_t kMaxCodes = 200'000;

/// The first column that has one of the names which config/trees/columns.json lists for that part of a map.
std::optional<size_t> firstOf(const Names& header, const std::string& part) {
    static const JsonReader kNames = treeConfig("columns").at("species_map");
    for (const std::string& key : keysAt(kNames, part)) {
        const auto found = std::ranges::find(header, key, keyOf);
        if (found != header.end()) return found - header.begin();
    }
    return std::nullopt;
}

std::optional<size_t> codeColumn(const Names& header) {
    return firstOf(header, "code");
}

/// The columns that, joined, give a name: a genus and its epithet may each have one.
std::vector<size_t> nameColumns(const Names& header) {
    const std::optional<size_t> genus = firstOf(header, "genus");
    const std::optional<size_t> epithet = firstOf(header, "epithet");
    if (genus && epithet) return {*genus, *epithet};
    const std::optional<size_t> name = firstOf(header, "name");
    return name ? std::vector{*name} : std::vector<size_t>();
}

bool isKnownHeader(const Names& header) {
    return codeColumn(header) && !nameColumns(header).empty();
}

SpeciesMap readTable(const std::filesystem::path& path) {
    const std::unique_ptr<Table> table = openTable({path}, TableShapes::None, isKnownHeader);
    const Names& header = table->columns;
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
        if (!row.fault.empty()) table->fail(row, row.fault);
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
