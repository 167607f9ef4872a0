#include "render/inventory/stand_table.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <algorithm>

#include "render/core/statistics.hpp"
#include "render/inventory/columns/evidence.hpp"
#include "render/inventory/columns/size_units.hpp"
#include "render/inventory/keys.hpp"
#include "render/inventory/names/species_mix.hpp"

namespace verdure {
namespace {

constexpr std::array kStandRoles{Role::SpeciesName, Role::Height, Role::PerHectare,
                                 Role::Cover,       Role::Id,     Role::StandName};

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

class StandTableReader {
public:
    StandTableReader(const TableLayer& layer, InventoryReport& report)
        : rows_(layer, TableShapes::Polygons, [](const auto&) { return false; }),
          table_(rows_.table()),
          columns_(table_.columns, rows_.sample(), layer, kStandRoles, false),
          cells_(table_),
          report_(report),
          records_{.place = {.file = layer.file.string(), .crs = table_.crs}, .reading = layer} {
        if (!table_.hasShapes) table_.fail("it has no polygons; give a GeoPackage, a Shapefile or GeoJSON");
        columns_.checkChosen(table_);
        if (!layer.columns.contains(nameOfRole(Role::SpeciesName)))
            mixColumns_ = mixColumnsOf(columns_.header());
        if (!mixColumns_.empty()) columns_[Role::SpeciesName].reset();
        if (std::optional<Column>& height = columns_[Role::Height]; height && !height->unit)
            height->unit = height->usualUnit;
        weighDensity();
    }

    StandRecords read() && {
        for (TableRow row; rows_.next(row);) readRow(row);
        if (std::optional<Column>& height = columns_[Role::Height])
            confirmHeightUnit(*height, std::move(heightsMetres_), table_, "stands", report_);
        cells_.tell(columns_, report_);
        if (records_.stands.empty()) table_.fail("it has no polygons");
        scaleCovers();
        noteReading(records_.reading, columns_, table_);
        tell();
        return std::move(records_);
    }

private:
    /// A "density" of up to 100 may count trees, or be the crowns' cover in percent.
    void weighDensity() {
        const std::optional<Column>& column = columns_[Role::PerHectare];
        if (!column || column->chosen || !column->weak) return;
        if (std::ranges::any_of(bareSizesIn(rows_.sample(), *column),
                                [](double value) { return value > 100; }))
            return;
        report_.addDoubt(
            fmt::format("{0}: column '{1}' may hold trees a hectare or cover in percent; give --column "
                        "per_hectare={1}, or --column cover={1}",
                        records_.place.file, column->name),
            "it counts trees");
    }

    void readRow(const TableRow& row) {
        if (!cells_.accept(row)) return;
        if (row.rings.empty()) return shapeless_.add([&] { return table_.placeOf(row); });
        if (records_.stands.size() == kMaxStands)
            table_.fail(fmt::format("it has more than the limit of {} stands", kMaxStands));
        StandRecord stand{row.rings, std::string(cells_.text(row, columns_[Role::SpeciesName])),
                          mixIn(row, mixColumns_, cells_), heightOf(row)};
        stand.names = {cellOf(row, Role::StandName), cellOf(row, Role::Id)};
        const std::optional<Column>& density = columns_[Role::PerHectare];
        if (const std::optional<double> count = cells_.number(row, density); density && count && *count >= 0)
            stand.perHectare = static_cast<float>(std::min(*count * density->factor, 1e6));
        if (const std::optional<double> cover = cells_.number(row, columns_[Role::Cover]);
            cover && *cover >= 0)
            stand.cover = static_cast<float>(std::min(*cover, 100.0));
        // Inventories that number their species also map lakes, rock and roads, and give those none.
        if (!mixColumns_.empty() && stand.parts.empty()) {
            stand.perHectare = 0;
            ++treeless_;
        }
        for (const Ring& ring : row.rings) {
            for (const dvec2 corner : ring) records_.place.bounds.add(corner);
        }
        records_.stands.push_back(std::move(stand));
    }

    std::string cellOf(const TableRow& row, Role role) const {
        const std::optional<Column>& column = columns_[role];
        return column ? row.cells[column->index] : "";
    }

    float heightOf(const TableRow& row) {
        const std::optional<Column>& column = columns_[Role::Height];
        const float metres = cells_.metres(row, column);
        if (metres > 0) heightsMetres_.push_back(metres);
        if (!column || metres <= kTallestTreeMetres) return metres;
        cells_.reject(row, *column, fmt::format("is {:.0f} m, which is more than any tree has", metres));
        return 0;
    }

    /// The column holds fractions or percentages. An overstocked stand has a fraction of over 1.
    void scaleCovers() {
        constexpr float kFullestStocking = 1.5F;
        constexpr float kDensestCover = 0.95F;
        std::vector<double> covers;
        for (const StandRecord& stand : records_.stands) {
            if (stand.cover) covers.push_back(*stand.cover);
        }
        const float whole = quantileOf(std::move(covers), 0.9) > kFullestStocking ? 100 : 1;
        for (StandRecord& stand : records_.stands) {
            if (stand.cover) stand.cover = std::min(*stand.cover / whole, kDensestCover);
        }
    }

    void tell() {
        std::vector<size_t> mixIndices;
        for (const MixColumns& pair : mixColumns_)
            mixIndices.insert(mixIndices.end(), {pair.name.index, pair.share.index});
        report_.addDetails(columns_.describe(table_, mixIndices));
        if (!mixColumns_.empty()) {
            report_.addDetails(
                {fmt::format("species and shares from {}, {} and the like; {} polygons have no trees",
                             mixColumns_.front().name.name, mixColumns_.front().share.name, treeless_)});
        }
        const auto assume = [&](Role role, std::string_view assumption) {
            report_.assumed.push_back(
                fmt::format("{}; --column {}=NAME gives their own", assumption, nameOfRole(role)));
        };
        if (!columns_[Role::SpeciesName] && mixColumns_.empty())
            assume(Role::SpeciesName, "the stands have the scene's species");
        if (!columns_[Role::Height])
            assume(Role::Height, "the stands have the canopy's height, or else that of mature trees");
        if (!columns_[Role::PerHectare] && !columns_[Role::Cover])
            assume(Role::PerHectare, "the stands have the cover that other layers give, or else are closed");
        shapeless_.warn(report_, records_.place.file, "skipped: no polygon");
    }

    LayerTable rows_;
    const Table& table_;
    Columns columns_;
    CellReader cells_;
    InventoryReport& report_;
    StandRecords records_;
    std::vector<MixColumns> mixColumns_;
    std::vector<float> heightsMetres_;  ///< All that were read, the impossible ones included.
    RowTally shapeless_;
    size_t treeless_ = 0;
};

}  // namespace

StandRecords readStandTable(const TableLayer& layer, InventoryReport& report) {
    return StandTableReader(layer, report).read();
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
