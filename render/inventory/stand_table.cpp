#include "render/inventory/stand_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include "render/inventory/cells.hpp"

namespace verdure {
namespace {

constexpr std::array kStandRoles{Role::SpeciesName, Role::Height, Role::PerHectare, Role::Id};

bool isDigit(std::string_view text, size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

/// Takes the number from the start of `text`. A comma is a decimal mark only after a lone 0.
double takeShare(std::string_view& text) {
    size_t end = 0;
    while (isDigit(text, end)) ++end;
    const bool point = text.substr(end).starts_with('.') || text.starts_with("0,");
    if (point && isDigit(text, end + 1)) {
        for (++end; isDigit(text, end);) ++end;
    }
    std::string number(text.substr(0, end));
    std::ranges::replace(number, ',', '.');
    text.remove_prefix(end);
    return plainNumber(number).value_or(0);
}

void checkHeights(const Table& table, const Column& column, const std::vector<StandRecord>& stands) {
    const float tallest = std::ranges::max_element(stands, {}, &StandRecord::heightMetres)->heightMetres;
    const std::string doubt =
        heightUnitDoubt(tallest, column.unit.has_value(), fmt::format("--column height={}:", column.name));
    if (!doubt.empty()) table.fail(doubt);
}

void tellDefaults(const Columns& columns, InventoryReport& report) {
    const auto unless = [&](Role role, std::string_view assumption) {
        if (columns[role]) return;
        report.assumed.push_back(fmt::format("{}; --column {}=NAME gives their own", assumption,
                                             roleNames()[static_cast<size_t>(role)]));
    };
    unless(Role::SpeciesName, "the stands have the scene's species");
    unless(Role::Height, "the stands have the canopy's height, or else that of mature trees");
    unless(Role::PerHectare, "the stands have the cover that other layers give, or else are closed");
    if (const std::optional<Column>& height = columns[Role::Height]; height && !height->unit) {
        report.assumed.push_back(
            fmt::format("the stands' heights are in m; --column height={}:UNIT changes that", height->name));
    }
}

}  // namespace

StandRecords readStandTable(const TableLayer& layer, InventoryReport& report) {
    const std::unique_ptr<Table> table =
        openTable(layer.file, TableShapes::Polygons, [](const auto&) { return false; });
    if (!table->hasShapes) table->fail("it has no polygons; give a GeoPackage, a Shapefile or GeoJSON");
    const Columns columns(table->columns, layer, kStandRoles, false);
    columns.checkChosen(*table);

    StandRecords records{.place = {.file = layer.file.string(), .crs = table->crs}};
    CellReader cells(*table);
    RowTally shapeless;
    for (TableRow row; table->next(row);) {
        if (row.rings.empty()) {
            shapeless.add([&] { return table->placeOf(row); });
            continue;
        }
        if (records.stands.size() == kMaxStands)
            table->fail(fmt::format("it has more than the limit of {} stands", kMaxStands));
        StandRecord& stand = records.stands.emplace_back(
            StandRecord{row.rings, std::string(cells.text(row, columns[Role::SpeciesName])),
                        cells.metres(row, columns[Role::Height])});
        if (const std::optional<double> count = cells.number(row, columns[Role::PerHectare]); count >= 0)
            stand.perHectare = static_cast<float>(std::min(*count * columns[Role::PerHectare]->factor, 1e6));
        for (const Ring& ring : row.rings) {
            for (const dvec2 corner : ring) records.place.bounds.add(corner);
        }
    }
    if (records.stands.empty()) table->fail("it has no polygons");
    if (const std::optional<Column>& height = columns[Role::Height])
        checkHeights(*table, *height, records.stands);
    report.addDetails(columns.describe(*table));
    tellDefaults(columns, report);
    shapeless.warn(report, records.place.file, "skipped: no polygon");
    return records;
}

std::vector<NamedShare> parseMix(std::string_view text) {
    std::vector<NamedShare> mix;
    std::vector<double> shares;
    while (!text.empty()) {
        if (isDigit(text, 0)) {
            shares.push_back(takeShare(text));
            continue;
        }
        const size_t end = std::min(text.find_first_of("0123456789,;/|+&:=%()[]{}\""), text.size());
        if (const std::string_view name = trimmed(text.substr(0, end)); !keyOf(name).empty())
            mix.push_back({std::string(name), 1});
        text.remove_prefix(std::max<size_t>(end, 1));
    }
    if (!shares.empty() && shares.size() != mix.size()) return {};
    for (size_t index = 0; index < shares.size(); ++index) mix[index].share = shares[index];
    std::erase_if(mix, [](const NamedShare& entry) { return entry.share <= 0; });
    return mix;
}

}  // namespace verdure
