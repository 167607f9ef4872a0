#include "render/scene/loading/clump_file.hpp"

#include "render/core/hash.hpp"
#include "render/core/text.hpp"
#include "render/inventory/columns/cells.hpp"
#include "render/inventory/keys.hpp"
#include "render/scene/loading/inventory_place.hpp"
#include "render/scene/under_key.hpp"

namespace verdure {
namespace {

constexpr std::array kClumpRoles{Role::X, Role::Y, Role::Traits, Role::CrsCode};

Columns columnsOf(const std::vector<std::string>& header, const std::optional<Crs>& statedCrs) {
    return {header, {}, {}, kClumpRoles, !statedCrs || statedCrs->inDegrees()};
}

std::optional<Column> columnNamed(const Table& table, std::string_view key) {
    const auto found = std::ranges::find(table.columns, key, keyOf);
    if (found == table.columns.end()) return std::nullopt;
    return Column{static_cast<size_t>(found - table.columns.begin()), *found};
}

class ClumpTableReader {
public:
    ClumpTableReader(const SceneFile& file, const std::optional<Crs>& statedCrs)
        : table_(openTable({file.folder / *file.clumpFile}, TableShapes::Points,
                           [&](const std::vector<std::string>& cells) {
                               const Columns columns = columnsOf(cells, statedCrs);
                               return columns[Role::X] && columns[Role::Y];
                           })),
          columns_(columnsOf(table_->columns, statedCrs)),
          layer_(columnNamed(*table_, "layer")),
          rank_(columnNamed(*table_, "rank")),
          cells_(*table_),
          names_(clumpLayerNames(file.grass)) {
        if (names_.empty()) table_->fail("the scene's 'grass' has no layer for its clumps");
        if (!table_->hasShapes && !(columns_[Role::X] && columns_[Role::Y]))
            table_->fail(fmt::format("it needs columns named x and y; {}", columnsText(*table_)));
        records_.layers.resize(names_.size());
        records_.place = {.file = table_->path.string(), .crs = table_->crs};
        if (columns_[Role::Traits]) records_.place.frame = Georeference::Frame::Scene;
        if (table_->hasShapes) return;
        if (columns_[Role::X]->degrees) records_.place.crs = Crs::lonLat();
        records_.place.metresPerUnit = columns_[Role::X]->metresPerValue();
    }

    ClumpRecords read() && {
        for (TableRow row; table_->next(row);) readRow(row);
        cells_.tell(columns_, records_.report);
        if (count_ == 0) table_->fail("it has no clump with a position");
        const std::string name = table_->path.string();
        unplaced_.warn(records_.report, name, "left out, for want of a position");
        unnamed_.warn(records_.report, name, fmt::format("with no layer, and so in '{}'", names_.front()));
        return std::move(records_);
    }

private:
    void readRow(const TableRow& row) {
        if (!cells_.accept(row)) return;
        const std::optional<dvec2> at = positionOf(row);
        if (!at) return unplaced_.add([&] { return table_->placeOf(row); });
        if (++count_ > kMaxListedClumps)
            table_->fail(fmt::format("it has more than the limit of {} clumps", kMaxListedClumps));
        if (count_ == 1) readCrs(row);
        const auto traits = static_cast<uint32_t>(
            numberUpTo(row, columns_[Role::Traits], UINT32_MAX).value_or(treeAt(*at).traits));
        const auto rank = static_cast<float>(numberUpTo(row, rank_, 1).value_or(unitFloat(mixBits(traits))));
        constexpr float kLastRank = 0.999999F;  // At 1 it would never be drawn.
        records_.layers[layerOf(row)].push_back({*at, std::min(rank, kLastRank), traits});
        records_.place.bounds.add(*at);
    }

    std::optional<dvec2> positionOf(const TableRow& row) {
        if (table_->hasShapes) return row.point;
        const std::optional<double> x = cells_.number(row, columns_[Role::X]);
        const std::optional<double> y = cells_.number(row, columns_[Role::Y]);
        return x && y ? std::optional(dvec2(*x, *y)) : std::nullopt;
    }

    std::optional<double> numberUpTo(const TableRow& row, const std::optional<Column>& column, double most) {
        const std::optional<double> value = cells_.number(row, column);
        if (value && (*value < 0 || *value > most))
            cells_.fail(row, *column, fmt::format("is not from 0 to {}", most));
        return value;
    }

    size_t layerOf(const TableRow& row) {
        std::string_view name = cells_.text(row, layer_);
        if (name.empty()) {
            if (layer_) unnamed_.add([&] { return table_->placeOf(row); });
            return 0;
        }
        if (name.starts_with('\'') && !isAmong(name, names_)) name.remove_prefix(1);  // See csvText.
        auto found = std::ranges::find(names_, name);
        if (found == names_.end()) found = std::ranges::find(names_, keyOf(name), keyOf);
        if (found != names_.end()) return found - names_.begin();
        cells_.fail(row, *layer_,
                    fmt::format("is no layer of the scene's 'grass'; {}", suggestion(name, names_)));
    }

    void readCrs(const TableRow& row) {
        const std::string code(cells_.text(row, columns_[Role::CrsCode]));
        if (records_.place.crs || code.empty()) return;
        records_.place.crs = Crs::fromCode(code);
        if (!records_.place.crs) cells_.fail(row, *columns_[Role::CrsCode], "is no known CRS");
    }

    std::unique_ptr<Table> table_;
    Columns columns_;
    std::optional<Column> layer_;
    std::optional<Column> rank_;
    CellReader cells_;
    std::vector<std::string> names_;
    ClumpRecords records_;
    size_t count_ = 0;
    RowTally unplaced_;
    RowTally unnamed_;
};

}  // namespace

std::optional<ClumpRecords> readClumpFile(const SceneFile& file, const std::optional<Crs>& statedCrs) {
    if (!file.clumpFile) return std::nullopt;
    ClumpRecords records =
        underKey(file, "clumps.file", [&] { return ClumpTableReader(file, statedCrs).read(); });
    settleCrs(records.place, statedCrs);
    return records;
}

std::optional<ScenePlace> placeOfClumps(const SceneFile& file, const ClumpRecords& records) {
    const bool hasLand = !std::holds_alternative<LevelElevation>(file.elevation) ||
                         !file.forest.species.empty() || file.forest.regional || file.grassMap;
    if (hasLand && !records.place.crs) return std::nullopt;
    return underKey(file, "clumps.file",
                    [&] { return placeOfTable(file, records.place, records.place.bounds); });
}

std::shared_ptr<const ClumpList> placeClumps(const Scene& scene, ClumpRecords records, dvec2 sceneShift) {
    return underKey(scene.file, "clumps.file", [&] {
        const GroundFromFile groundOf(scene, records.place, sceneShift);
        size_t off = 0;
        for (std::vector<ListedClump>& clumps : records.layers) {
            for (ListedClump& clump : clumps) clump.ground = groundOf(clump.ground);
            off += std::erase_if(
                clumps, [&](const ListedClump& clump) { return !scene.boundsGround.contains(clump.ground); });
        }
        if (std::ranges::all_of(records.layers, &std::vector<ListedClump>::empty))
            groundOf.refuseAsOffTheScene();
        if (off > 0)
            records.report.warnings.push_back(
                fmt::format("{}: {} clumps are off the scene, and left out", records.place.file, off));
        return std::make_shared<const ClumpList>(std::move(records.layers),
                                                 std::move(records.report.warnings));
    });
}

}  // namespace verdure
