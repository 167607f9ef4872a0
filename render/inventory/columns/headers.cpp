#include "render/inventory/columns/headers.hpp"

#include <algorithm>

#include "render/core/text.hpp"
#include "render/inventory/keys.hpp"

namespace verdure {
namespace {

const std::vector<std::string>& allRoleNames() {
    static const std::vector<std::string> kNames{"x",
                                                 "y",
                                                 "position",
                                                 "species",
                                                 "genus",
                                                 "other_name",
                                                 "leaf_type",
                                                 "height",
                                                 "crown_diameter",
                                                 "dbh",
                                                 "girth",
                                                 "crown_ratio",
                                                 "status",
                                                 "year",
                                                 "per_hectare",
                                                 "dead_per_hectare",
                                                 "stand",
                                                 "cover",
                                                 "id",
                                                 "source_id",
                                                 "source_species",
                                                 "variant",
                                                 "yaw",
                                                 "lean_east",
                                                 "lean_north",
                                                 "traits",
                                                 "crs"};
    return kNames;
}

bool flagAt(const JsonReader& object, const std::string& key) {
    const std::optional<JsonReader> flag = object.find(key);
    return flag && flag->boolean();
}

std::vector<Aliases> aliasesIn(const JsonReader& object) {
    std::vector<Aliases> all;
    for (const JsonReader& entry : itemsAt(object, "columns")) {
        entry.allowOnly({"role", "names", "unit", "factor", "codes", "y_first", "weak"});
        all.push_back({static_cast<Role>(entry.at("role").choice(allRoleNames())),
                       keysAt(entry, "names"),
                       {.usualUnit = lengthUnitNamed(entry.textOr("unit", "")),
                        .factor = entry.numberOr("factor", {0, 100}, 1),
                        .speciesCodes = entry.textOr("codes", ""),
                        .yFirst = flagAt(entry, "y_first"),
                        .weak = flagAt(entry, "weak")}});
    }
    return all;
}

/// Each has the general names after its own. The last has only those, and suits any header.
std::vector<TableFormat> readFormats() {
    std::vector<TableFormat> formats;
    for (const JsonReader& entry : itemsAt(treeConfig("formats"), "formats")) {
        entry.allowOnly({"name", "needs", "columns", "statuses", "codes", "unsized_dead_are_gone"});
        TableFormat format{entry.at("name").text(),   {},
                           aliasesIn(entry),          meaningsAt(entry, "statuses"),
                           entry.textOr("codes", ""), flagAt(entry, "unsized_dead_are_gone")};
        for (const JsonReader& need : itemsAt(entry, "needs")) format.needs.push_back(keysAt(need, "one_of"));
        formats.push_back(std::move(format));
    }
    formats.emplace_back();
    const std::vector<Aliases> general = aliasesIn(treeConfig("columns"));
    for (TableFormat& format : formats)
        format.columns.insert(format.columns.end(), general.begin(), general.end());
    return formats;
}

const TableFormat& formatOf(const std::vector<std::string>& keys) {
    static const std::vector<TableFormat> kFormats = readFormats();
    const auto isMet = [&](const std::vector<std::string>& need) {
        return std::ranges::find_first_of(keys, need) != keys.end();
    };
    return *std::ranges::find_if(
        kFormats, [&](const TableFormat& format) { return std::ranges::all_of(format.needs, isMet); });
}

/// The unit that is all of a key's end, as in "hauteur en m" or "dbhcm".
std::optional<LengthUnit> unitOfEnding(std::string_view ending) {
    static const std::vector<std::string> kLinks = keysAt(treeConfig("words"), "before_units");
    for (const std::string& link : kLinks) {
        if (!ending.starts_with(link)) continue;
        if (const std::optional<LengthUnit> unit = lengthUnitNamed(ending.substr(link.size()))) return unit;
    }
    return lengthUnitNamed(ending);
}

/// A header without the year of its survey and the words that only qualify it, as in "Est. height 2020 (m)".
struct PlainHeader {
    explicit PlainHeader(std::string_view header) {
        static const std::vector<std::string> kQualifiers = keysAt(treeConfig("words"), "qualifiers");
        constexpr size_t kYearDigits = 4;
        for (std::string word : wordKeysOf(header)) {
            const size_t letters = word.find_last_not_of("0123456789") + 1;
            if (word.size() - letters == kYearDigits) {
                year = std::stoi(word.substr(letters));
                word.resize(letters);
            }
            if (!isAmong(word, kQualifiers)) name += word + ' ';
        }
    }

    std::string name;
    int year = 0;
};

/// The surest column comes first.
std::vector<Column> columnsFor(Role role, const Header& header, const TableFormat& format) {
    const bool isLength = role >= Role::Height && role <= Role::Girth;
    std::vector<Column> columns;
    for (const Aliases& aliases : format.columns) {
        if (aliases.role != role) continue;
        for (const std::string& key : aliases.keys) {
            for (Column& column : header.named(key, aliases.traits, isLength)) {
                column.weak = column.weak && !column.unit;
                if (std::ranges::count(columns, column.index, &Column::index) == 0)
                    columns.push_back(std::move(column));
            }
        }
    }
    std::ranges::stable_sort(columns, {}, &Column::weak);
    return columns;
}

}  // namespace

const std::vector<std::string>& roleNames() {
    static const std::vector<std::string> kNames(allRoleNames().begin(),
                                                 allRoleNames().begin() + static_cast<int>(Role::Id) + 1);
    return kNames;
}

const std::string& nameOfRole(Role role) {
    return allRoleNames()[static_cast<size_t>(role)];
}

Header::Header(std::vector<std::string> names) : names_(std::move(names)), keys_(names_.size()) {
    std::ranges::transform(names_, keys_.begin(), keyOf);
    format_ = &formatOf(keys_);
}

Column Header::at(size_t index) const {
    const std::vector<std::string> words = wordKeysOf(names_[index]);
    return {index, names_[index], words.size() > 1 ? lengthUnitNamed(words.back()) : std::nullopt};
}

std::vector<Column> Header::named(const std::string& key, const Column& traits, bool isLength) const {
    constexpr size_t kShapefileNameBytes = 10;  // A Shapefile cuts longer names short.
    constexpr size_t kShortestCutKey = 8;
    std::vector<Column> columns;
    for (size_t index = 0; index < keys_.size(); ++index) {
        const std::string& own = keys_[index];
        const bool cut = names_[index].size() == kShapefileNameBytes && own.size() >= kShortestCutKey &&
                         key.starts_with(own);
        const std::optional<LengthUnit> unit =
            isLength && own.starts_with(key) ? unitOfEnding(own.substr(key.size())) : std::nullopt;
        if (own != key && !cut && !unit) continue;
        Column& column = columns.emplace_back(traits);
        column.index = index;
        column.name = names_[index];
        column.unit = unit;
    }
    return columns;
}

std::vector<Column> Header::candidates(Role role) const {
    std::vector<Column> columns = columnsFor(role, *this, *format_);
    if (!columns.empty() || role < Role::SpeciesName || role > Role::Status) return columns;
    std::vector<std::string> plainNames(names_.size());
    std::ranges::transform(names_, plainNames.begin(),
                           [](const std::string& name) { return PlainHeader(name).name; });
    columns = columnsFor(role, Header(std::move(plainNames)), *format_);
    for (Column& column : columns) {
        column.name = names_[column.index];
        column.weak = true;
    }
    std::ranges::stable_sort(columns, std::greater(),
                             [](const Column& column) { return PlainHeader(column.name).year; });
    return columns;
}

std::optional<Column> Header::chosen(Role role, const std::string& choice) const {
    const std::string name = columnNameOf(choice);
    if (name.empty()) return std::nullopt;
    auto index = static_cast<size_t>(std::ranges::find(names_, name) - names_.begin());
    if (index == names_.size()) index = std::ranges::find(keys_, keyOf(name)) - keys_.begin();
    if (index == names_.size()) return std::nullopt;
    const std::vector<Column> known = candidates(role);
    const auto found = std::ranges::find(known, index, &Column::index);
    Column column = found != known.end() ? *found : at(index);
    if (name != choice) column.unit = lengthUnitNamed(choice.substr(name.size() + 1));
    if (countsTrees(role) && !choice.ends_with(":ha") && keyOf(choice).ends_with("acre"))
        column.factor = kAcresPerHectare;
    if (countsTrees(role) && choice.ends_with(":ha")) column.factor = 1;
    column.chosen = true;
    return column;
}

std::string columnNameOf(const std::string& choice) {
    const size_t colon = choice.rfind(':');
    if (colon == std::string::npos) return choice;
    const std::string ending = choice.substr(colon + 1);
    static const std::vector<std::string> kEndings{"xy", "yx", "ha", "acre"};
    return isAmong(ending, kEndings) || lengthUnitNamed(ending) ? choice.substr(0, colon) : choice;
}

}  // namespace verdure
