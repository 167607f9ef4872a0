#include "render/inventory/names/species_mix.hpp"

#include <algorithm>

#include "render/inventory/keys.hpp"

namespace verdure {
namespace {

std::optional<Column> numbered(const Header& header, std::string pattern, int number) {
    const std::string key = keyOf(pattern.replace(pattern.find('#'), 1, std::to_string(number)));
    const auto found = std::ranges::find(header.keys(), key);
    return found != header.keys().end() ? std::optional(header.at(found - header.keys().begin()))
                                        : std::nullopt;
}

}  // namespace

std::vector<MixColumns> mixColumnsOf(const Header& header) {
    std::vector<MixColumns> columns;
    for (const JsonReader& patterns : itemsAt(treeConfig("columns"), "mixes")) {
        for (int number = 1;; ++number) {
            const std::optional<Column> name = numbered(header, patterns.at("species").text(), number);
            const std::optional<Column> share = numbered(header, patterns.at("share").text(), number);
            if (!name || !share) break;
            columns.push_back({*name, *share});
        }
        if (!columns.empty()) break;
    }
    return columns;
}

std::vector<NamedShare> mixIn(const TableRow& row, std::span<const MixColumns> columns, CellReader& cells) {
    std::vector<NamedShare> mix;
    for (const MixColumns& pair : columns) {
        const std::string_view name = cells.text(row, pair.name);
        const double share = cells.number(row, pair.share).value_or(0);
        if (!name.empty() && (share > 0 || mix.empty()))
            mix.push_back({std::string(name), share > 0 ? share : 1});
    }
    return mix;
}

}  // namespace verdure
