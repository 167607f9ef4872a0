#include "render/inventory/columns/row_names.hpp"

#include "render/inventory/keys.hpp"
#include "render/inventory/tree_records.hpp"

namespace verdure {

void settleNameColumns(Columns& columns) {
    const std::optional<Column>& species = columns[Role::SpeciesName];
    if (!species || !species->chosen) return;
    for (const Role role : {Role::Genus, Role::OtherName}) {
        if (const std::optional<Column>& column = columns[role]; column && !column->chosen)
            columns.passOver(role);
    }
}

std::string speciesNameIn(const TableRow& row, const Columns& columns, CellReader& cells) {
    std::string names(cells.text(row, columns[Role::SpeciesName]));
    // Where the genus has a column, that of the species may hold only an epithet.
    const std::string_view genus = cells.text(row, columns[Role::Genus]);
    if (!genus.empty() && !keyOf(names).starts_with(keyOf(genus)))
        names = trimmed(fmt::format("{} {}", genus, names));
    for (const Role role : {Role::OtherName, Role::LeafType}) {
        const std::string_view name = cells.text(row, columns[role]);
        if (!name.empty() && !names.empty()) names += kNameSeparator;
        names += name;
    }
    return names;
}

std::vector<std::string_view> namesIn(std::string_view text) {
    std::vector<std::string_view> names;
    for (size_t start = 0; start <= text.size(); start += names.back().size() + 1)
        names.push_back(text.substr(start, text.find(kNameSeparator, start) - start));
    return names;
}

}  // namespace verdure
