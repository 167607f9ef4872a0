#include "render/inventory/columns/row_places.hpp"

#include <algorithm>

namespace verdure {
namespace {

bool shapesPlaceRows(const Columns& columns, const LayerTable& rows) {
    const auto isChosen = [&](Role role) { return columns[role] && columns[role]->chosen; };
    const bool hasColumns = (columns[Role::X] && columns[Role::Y]) || columns[Role::Position];
    if (!rows.table().hasShapes || !hasColumns) return rows.table().hasShapes;
    if (isChosen(Role::X) || isChosen(Role::Y) || isChosen(Role::Position)) return false;
    return std::ranges::any_of(rows.sample(), [](const TableRow& row) { return row.point.has_value(); });
}

}  // namespace

Georeference settlePlaces(Columns& columns, const LayerTable& rows) {
    const Table& table = rows.table();
    Georeference place{.file = table.path.string(), .crs = table.crs};
    std::optional<Column>& x = columns[Role::X];
    std::optional<Column>& y = columns[Role::Y];
    std::optional<Column>& both = columns[Role::Position];
    if (shapesPlaceRows(columns, rows)) {
        x = y = both = std::nullopt;
        return place;
    }
    if (both) {
        if (both->degrees) place.crs = Crs::lonLat();
        place.swapFlags = fmt::format("--column position={}:{}", both->name, both->yFirst ? "xy" : "yx");
        return place;
    }
    if (!x || !y) {
        table.fail(
            fmt::format("no column is known to hold {}; give --column x=NAME --column y=NAME, or --column "
                        "position=NAME; for a list with no coordinates, give --column per_hectare=NAME, or "
                        "--plot-size if each row is one tree; {}",
                        x ? "y" : (y ? "x" : "x and y"), columnsText(table)));
    }
    if (x->degrees != y->degrees) {
        table.fail(fmt::format("'{}' and '{}' are not a pair; give --column x=NAME --column y=NAME", x->name,
                               y->name));
    }
    if (x->degrees) place.crs = Crs::lonLat();
    place.metresPerUnit = x->metresPerValue();
    place.swapFlags = fmt::format("--column x={} --column y={}", y->name, x->name);
    return place;
}

std::optional<dvec2> positionIn(const TableRow& row, const Columns& columns, CellReader& cells) {
    constexpr double kFarthestCoordinate = 1e9;
    std::optional<dvec2> at = row.point;
    if (const std::optional<Column>& both = columns[Role::Position]) at = cells.pair(row, *both);
    if (columns[Role::X]) {
        const std::optional<double> x = cells.number(row, columns[Role::X]);
        const std::optional<double> y = cells.number(row, columns[Role::Y]);
        at = x && y ? std::optional(dvec2(*x, *y)) : std::nullopt;
    }
    if (!at || glm::length(*at) < kFarthestCoordinate) return at;
    cells.reject(row, "its position is no place on Earth");
    return std::nullopt;
}

dvec2 metresPerUnitAt(const Georeference& place, const std::optional<Crs>& statedCrs, dvec2 point) {
    constexpr double kMetresPerDegree = 111'200;
    const std::optional<Crs>& crs = place.crs ? place.crs : statedCrs;
    if (!crs) return dvec2(place.metresPerUnit);
    if (!crs->inDegrees()) return dvec2(crs->inFeet() ? kFoot.metres : 1);
    // GDAL takes any GeoJSON for degrees, though many hold a projection's metres.
    if (!Box2{dvec2(-360), dvec2(360)}.contains(point)) return dvec2(1);
    return kMetresPerDegree * dvec2(std::cos(glm::radians(point.y)), 1);
}

}  // namespace verdure
