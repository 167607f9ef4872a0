#include "render/inventory/tally/tally_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "render/inventory/columns/cell_values.hpp"

namespace verdure {
namespace {

using enum Role;

constexpr std::array kTallyRoles{Genus,         SpeciesName, OtherName,      LeafType,   Height,
                                 CrownDiameter, Dbh,         Girth,          CrownRatio, Status,
                                 Year,          PerHectare,  DeadPerHectare, StandName,  Id};

bool isChosen(const std::optional<Column>& column) {
    return column && column->chosen;
}

/// A row's position as it is written. It is empty if the row has none.
std::string positionTextOf(const TableRow& row, const Columns& columns) {
    const auto textOf = [&](Role role) {
        const std::optional<Column>& column = columns[role];
        return column && !saysNothing(row.cells[column->index]) ? row.cells[column->index] : "";
    };
    if (row.point) return fmt::format("{} {}", row.point->x, row.point->y);
    return textOf(X).empty() || textOf(Y).empty() ? textOf(Position) : textOf(X) + ' ' + textOf(Y);
}

/// Inventories often repeat a plot's own position on each of its rows, and that places no tree.
bool placesTrees(Sample sample, const Columns& asPlaced, const std::optional<Column>& stand) {
    if (isChosen(asPlaced[X]) || isChosen(asPlaced[Y]) || isChosen(asPlaced[Position])) return true;
    std::set<std::string> positions, stands;
    for (const TableRow& row : sample) {
        positions.insert(positionTextOf(row, asPlaced));
        stands.insert(stand ? row.cells[stand->index] : "");
    }
    positions.erase("");
    return positions.size() > stands.size() || positions.size() == sample.size();
}

}  // namespace

bool isTallyHeader(const std::vector<std::string>& cells, const TableLayer& layer) {
    const Columns columns(cells, {}, layer, kTallyRoles, false);
    const auto has = [&](Role role) { return columns[role].has_value(); };
    const auto traits = std::ranges::count_if(std::array{SpeciesName, Height, Dbh, Girth}, has);
    return has(PerHectare) ? traits > 0 : layer.plotSizeMetres && traits > 1;
}

std::optional<Columns> tallyColumnsOf(const LayerTable& rows, Sample sample, const TableLayer& layer,
                                      const Columns& asPlaced) {
    const auto choice = layer.columns.find(nameOfRole(PerHectare));
    const bool asked = layer.plotSizeMetres || (choice != layer.columns.end() && !choice->second.empty());
    if (!asked && asPlaced.header().candidates(PerHectare).empty()) return std::nullopt;
    Columns columns(rows.table().columns, sample, layer, kTallyRoles, false);
    if (!sample.empty() && placesTrees(sample, asPlaced, columns[StandName])) {
        if (!asked) return std::nullopt;
        rows.table().fail(
            "its trees have positions, and --column per_hectare and --plot-size are for --stands or a list "
            "that has "
            "none; give --column x= to spread the trees anew");
    }
    const std::optional<Column>& count = columns[PerHectare];
    if (!asked && !count) return std::nullopt;
    if (asPlaced[X] || asPlaced[Y] || asPlaced[Position]) columns.passOver(X);
    if (std::optional<Column>& trunk = columns[Dbh]; count && trunk && !trunk->usualUnit)
        trunk->usualUnit = count->factor == 1 ? kCentimetre : kInch;
    return columns;
}

Georeference plotOf(const TableLayer& layer) {
    constexpr double kUsualSideMetres = 100;
    const dvec2 half(layer.plotSizeMetres.value_or(kUsualSideMetres) / 2);
    return {.file = layer.file.string(), .frame = Georeference::Frame::Plot, .bounds = {-half, half}};
}

}  // namespace verdure
