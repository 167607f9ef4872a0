#include "render/inventory/columns/size_units.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "render/core/statistics.hpp"
#include "render/inventory/columns/cells.hpp"
#include "render/inventory/columns/evidence.hpp"
#include "render/inventory/keys.hpp"

namespace verdure {
namespace {

using enum Role;

constexpr LengthUnit kMillimetre{"mm", 0.001};
constexpr double kHighShare = 0.95;
/// A tree's height over its trunk's diameter, from old open-grown trees to crowded poles.
constexpr Limits kSlenderness{15, 200};
/// The diameter of the thicker trunks of a list.
constexpr Limits kThickTrunkMetres{0.03, 2.5};

bool isWithin(double value, Limits limits) {
    return value >= limits.low && value <= limits.high;
}

bool isImperial(const std::optional<LengthUnit>& unit) {
    return unit && (unit->name == kFoot.name || unit->name == kInch.name);
}

class UnitSettler {
public:
    UnitSettler(Columns& columns, const LayerTable& rows, InventoryReport& report)
        : columns_(columns), rows_(rows), report_(report), trunkRole_(columns[Girth] ? Girth : Dbh) {}

    void settle() {
        std::optional<Column>& height = columns_[Height];
        std::optional<Column>& trunk = columns_[trunkRole_];
        if (height && !height->unit && height->usualUnit) assume(Height, *height->usualUnit, usualReason());
        if (trunk && !trunk->unit) settleTrunk(*trunk);
        const bool imperialTrunk = trunk && isImperial(trunk->unit);
        if (height && !height->unit && imperialTrunk) assume(Height, kFoot, "since the trunks are in inches");
        if (height && !height->unit && trunk) checkSlenderness(*height, *trunk);
        if (height && !height->unit && trunk) checkForClasses(*height, *trunk);
        if (const std::optional<Column>& crown = columns_[CrownDiameter]; crown && !crown->unit) {
            const bool feet = height ? isImperial(height->unit) : imperialTrunk;
            assume(CrownDiameter, crown->usualUnit.value_or(feet ? kFoot : kMetre),
                   "to go with the other sizes");
        }
    }

private:
    std::string usualReason() const {
        const std::string& format = columns_.header().format().name;
        return format.empty() ? "as is usual under that header" : fmt::format("as is usual for {}", format);
    }

    void assume(Role role, LengthUnit unit, std::string_view reason) {
        std::optional<Column>& column = columns_[role];
        if (!column) return;
        column->unit = unit;
        const char* what = role == Height ? "heights" : (role == CrownDiameter ? "crowns" : "trunks");
        report_.assumed.push_back(fmt::format("the trees' {} are in {}, {}; --column {}={}:UNIT changes that",
                                              what, unit.name == kInch.name ? "inches" : unit.name, reason,
                                              nameOfRole(role), column->name));
    }

    double diameterPerValue(const Column& trunk) const {
        return trunk.factor / (trunkRole_ == Girth ? kPi : 1);
    }

    /// The median of the height's number over the diameter's, among trees at least that thick; 0 if none is.
    double heightPerDiameter(const Column& height, const Column& trunk, double leastDiameter) const {
        std::vector<double> ratios;
        for (const TableRow& row : rows_.sample()) {
            const double diameter = bareSizeIn(row, trunk).value_or(0) * diameterPerValue(trunk);
            if (const std::optional<double> tall = bareSizeIn(row, height); tall && diameter > leastDiameter)
                ratios.push_back(*tall / diameter);
        }
        return quantileOf(std::move(ratios), 0.5);
    }

    /// Those in which the trunks are of a believable size and suit the heights, whose system they share.
    std::vector<LengthUnit> believableUnits(const Column& trunk, double thickDiameter) const {
        constexpr double kLeastTallMetres = 3;
        const std::optional<Column>& height = columns_[Height];
        const double ratio = height ? heightPerDiameter(*height, trunk, 0) : 0;
        std::vector<LengthUnit> units;
        for (const LengthUnit unit : {kCentimetre, kMillimetre, kMetre, kInch}) {
            if (!isWithin(thickDiameter * unit.metres, kThickTrunkMetres)) continue;
            if (ratio > 0) {
                const LengthUnit tall = height->unit.value_or(isImperial(unit) ? kFoot : kMetre);
                const double tallMetres =
                    quantileOf(bareSizesIn(rows_.sample(), *height), kHighShare) * tall.metres;
                if (isImperial(tall) != isImperial(unit) || tallMetres < kLeastTallMetres ||
                    !isWithin(ratio * tall.metres / unit.metres, kSlenderness))
                    continue;
            }
            units.push_back(unit);
        }
        return units;
    }

    /// Censuses start at trunks of 1 cm, so a thinner median shows that a file has left its format's unit.
    /// Lists that count trees by the hectare are the exception, since they count seedlings too.
    bool suitsUsualUnit(const Column& trunk, const std::vector<double>& values) const {
        constexpr Limits kMedianMetres{0.009, 2.5};
        constexpr Limits kAnySlenderness{5, 400};
        if (!trunk.usualUnit) return false;
        const double metres = trunk.usualUnit->metres;
        const std::optional<Column>& height = columns_[Height];
        const bool seedlings = columns_[PerHectare].has_value();
        const double least = seedlings ? kMedianMetres.low / metres : 0;
        const double ratio = height ? heightPerDiameter(*height, trunk, least) * height->metresPerValue() : 0;
        return isWithin(std::max(quantileOf(values, 0.5) * diameterPerValue(trunk), 2 * least) * metres,
                        kMedianMetres) &&
               (ratio == 0 || isWithin(ratio / metres, kAnySlenderness));
    }

    void settleTrunk(Column& trunk) {
        const std::vector<double> values = bareSizesIn(rows_.sample(), trunk);
        if (values.empty() && trunk.usualUnit) return assume(trunkRole_, *trunk.usualUnit, usualReason());
        if (values.empty() && filledIn(rows_.sample(), trunk) == 0) return columns_[trunkRole_].reset();
        if (values.empty()) return;  // Its cells have units of their own.
        if (suitsUsualUnit(trunk, values)) return assume(trunkRole_, *trunk.usualUnit, usualReason());
        const std::vector<LengthUnit> units =
            believableUnits(trunk, quantileOf(values, kHighShare) * diameterPerValue(trunk));
        if (units.size() == 1)
            return assume(trunkRole_, units.front(), "since no other unit suits their sizes");
        report_.addDoubt(
            fmt::format("{0}: column '{1}' has no unit; give --column {2}={1}:UNIT, with {3}",
                        rows_.table().path.string(), trunk.name, nameOfRole(trunkRole_), kUnitNames),
            "it is not used");
        columns_.passOver(trunkRole_);
    }

    /// Trees of some girth are seldom over 170 times as tall as thick; with heights in feet, most seem so.
    void checkSlenderness(const Column& height, const Column& trunk) const {
        constexpr double kLeastMetres = 0.15;
        constexpr double kSlenderest = 170;
        const double metres = trunk.unit.value_or(kMetre).metres;
        if (heightPerDiameter(height, trunk, kLeastMetres / metres) / metres <= kSlenderest) return;
        report_.addDoubt(fmt::format("{0}: in metres, the trees are too tall for their trunks; give --column "
                                     "height={1}:ft, or --column height={1}:m",
                                     rows_.table().path.string(), height.name),
                         "they are taken as metres");
    }

    /// Some cities number their classes of height. As metres, the numbers are far too low for the trunks.
    void checkForClasses(const Column& height, const Column& trunk) {
        constexpr double kLastClass = 10;
        constexpr double kLeastMetres = 0.15;
        const auto isClass = [](double value) { return value <= kLastClass && value == std::round(value); };
        const double metres = trunk.unit.value_or(kMetre).metres;
        const double slenderness = heightPerDiameter(height, trunk, kLeastMetres / metres) / metres;
        if (height.chosen || slenderness == 0 || slenderness >= kSlenderness.low ||
            !std::ranges::all_of(bareSizesIn(rows_.sample(), height), isClass))
            return;
        report_.addDoubt(
            fmt::format("{0}: column '{1}' is too low for the trunks, and may number classes of height; give "
                        "--column height= to leave it out, or --column height={1}:m",
                        rows_.table().path.string(), height.name),
            "it is taken as metres");
    }

    Columns& columns_;
    const LayerTable& rows_;
    InventoryReport& report_;
    Role trunkRole_;
};

}  // namespace

bool isUnitsRow(const TableRow& row) {
    const auto isNumber = [](const std::string& cell) { return quantityIn(cell) || pairIn(cell); };
    const auto isUnit = [](const std::string& cell) { return lengthUnitNamed(keyOf(cell)).has_value(); };
    return !row.point && std::ranges::any_of(row.cells, isUnit) && std::ranges::none_of(row.cells, isNumber);
}

void takeUnits(const TableRow& row, Columns& columns) {
    for (const Role role : {X, Y, Height, CrownDiameter, Dbh, Girth}) {
        std::optional<Column>& column = columns[role];
        if (column && !column->unit && !column->degrees)
            column->unit = lengthUnitNamed(keyOf(row.cells[column->index]));
    }
}

void settleSizeUnits(Columns& columns, const LayerTable& rows, InventoryReport& report) {
    const std::optional<Column>& dbh = columns[Dbh];
    const std::optional<Column>& girth = columns[Girth];
    if (dbh && girth) {
        const auto weight = [&](const Column& column) {
            return std::tuple(column.chosen, filledIn(rows.sample(), column),
                              column.unit || column.usualUnit);
        };
        columns.passOver(weight(*girth) > weight(*dbh) ? Dbh : Girth);
    }
    UnitSettler(columns, rows, report).settle();
}

void confirmHeightUnit(Column& column, std::vector<float> heightsMetres, const Table& table,
                       std::string_view owners, InventoryReport& report) {
    const auto isSlip = [](float metres) { return metres > kTallestTreeMetres; };
    if (areFew(std::ranges::count_if(heightsMetres, isSlip), heightsMetres.size()))
        std::erase_if(heightsMetres, isSlip);
    const std::string flag = fmt::format("--column height={}:", column.name);
    const std::string doubt =
        heightUnitDoubt(tallHeightOf(std::move(heightsMetres)), column.unit.has_value(), flag);
    if (!doubt.empty()) table.fail(doubt);
    if (column.unit) return;
    column.unit = kMetre;
    report.assumed.push_back(fmt::format("the {}' heights are in m; {}UNIT changes that", owners, flag));
}

}  // namespace verdure
