#include "render/inventory/tree_table.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/core/error.hpp"
#include "render/core/hash.hpp"
#include "render/core/statistics.hpp"
#include "render/core/text.hpp"
#include "render/inventory/allometry.hpp"
#include "render/inventory/columns/evidence.hpp"
#include "render/inventory/columns/row_names.hpp"
#include "render/inventory/columns/row_places.hpp"
#include "render/inventory/columns/size_units.hpp"
#include "render/inventory/columns/status_words.hpp"
#include "render/inventory/keys.hpp"
#include "render/inventory/strays.hpp"
#include "render/inventory/surveys.hpp"
#include "render/inventory/tally/tally_columns.hpp"
#include "render/inventory/tally/tally_reader.hpp"

namespace verdure {
namespace {

using enum Role;

constexpr std::array kTreeRoles{
    X,   Y,        Position,   Genus,  SpeciesName, OtherName, LeafType, Height,        CrownDiameter,
    Dbh, Girth,    CrownRatio, Status, Year,        Id,        SourceId, SourceSpecies, Variant,
    Yaw, LeanEast, LeanNorth,  Traits, CrsCode};
constexpr float kWidestCrownMetres = 80;
constexpr float kThickestTrunkMetres = 15;
/// Larger trees grow only among other large ones. Alone, such a size is a slip or a code, such as 99.
constexpr float kLoneGiantMetres = 80;
constexpr float kLoneGiantTrunkMetres = 8;

/// A title may well say "Location", so one column of positions makes a header only beside a name or a size.
bool isHeader(const std::vector<std::string>& cells, const TableLayer& layer) {
    const Columns columns(cells, {}, layer, kTreeRoles, false);
    const auto has = [&](Role role) { return columns[role].has_value(); };
    return (has(X) && has(Y)) || isTallyHeader(cells, layer) ||
           (has(Position) && std::ranges::any_of(std::array{SpeciesName, Genus, Height, Dbh, Girth}, has));
}

bool isSummary(const TableRow& row) {
    static const std::vector<std::string> kWords = keysAt(treeConfig("words"), "summaries");
    if (row.cells.empty() || row.cells.front().empty()) return false;
    const auto first = static_cast<unsigned char>(row.cells.front().front());
    return std::isalpha(first) != 0 && isAmong(keyOf(row.cells.front()), kWords);
}

std::optional<Column> stemColumnOf(const Header& header) {
    for (const std::string& key : keysAt(treeConfig("columns"), "stems")) {
        if (const std::vector<Column> found = header.named(key, {}, false); !found.empty())
            return found.front();
    }
    return std::nullopt;
}

class TreeTableReader {
public:
    TreeTableReader(const TableLayer& layer, const std::optional<Crs>& statedCrs, InventoryReport& report)
        : rows_(
              layer, TableShapes::PointsOrOutlines,
              [&](const std::vector<std::string>& cells) { return isHeader(cells, layer); },
              textsAt(treeConfig("columns"), "tables")),
          table_(rows_.table()),
          unitsRows_(!rows_.sample().empty() && isUnitsRow(rows_.sample().front()) ? 1 : 0),
          columns_(table_.columns, rows_.sample().subspan(unitsRows_), layer, kTreeRoles,
                   !statedCrs || statedCrs->inDegrees()),
          cells_(table_),
          statuses_(layer.statuses, columns_.header().format()),
          statedCrs_(statedCrs),
          report_(report) {
        if (std::optional<Columns> counted =
                tallyColumnsOf(rows_, rows_.sample().subspan(unitsRows_), layer, columns_)) {
            columns_ = *std::move(counted);
            tally_.emplace(layer, table_, columns_, cells_, records_);
        }
        columns_.checkChosen(table_);
        if (TableRow units; unitsRows_ > 0 && rows_.next(units)) takeUnits(units, columns_);
        records_.reading = layer;
        records_.place = tally_ ? plotOf(layer) : settlePlaces(columns_, rows_);
        if (columns_[Year]) stem_ = stemColumnOf(columns_.header());
        settleNameColumns(columns_);
        settleSizeUnits(columns_, rows_, report_);
        tallestMetres_ = largestBelievable(Height, kLoneGiantMetres, kTallestTreeMetres);
        thickestMetres_ = largestBelievable(Dbh, kLoneGiantTrunkMetres, kThickestTrunkMetres);
        if (!columns_[Traits] || !columns_[Yaw]) {  // In other lists, these names mean something else.
            for (const Role role : {Variant, Yaw, LeanEast, LeanNorth, Traits}) columns_[role].reset();
        }
    }

    TreeRecords read() && {
        for (TableRow row; rows_.next(row);) readRow(row);
        if (std::optional<Column>& height = columns_[Height])
            confirmHeightUnit(*height, std::move(heightsMetres_), table_, "trees", report_);
        cells_.tell(columns_, report_);
        statuses_.tell(records_.place.file, unknownStatus_, report_);
        tally_ ? tally_->finish(report_) : keepPresentTrees();
        if (records_.trees.empty() && !report_.doubts.empty()) throw InputError(report_.doubts.front());
        if (records_.trees.empty())
            table_.fail(tally_ ? "it counts no trees" : "it has no tree with a position");
        if (!tally_) dropStrays();
        for (const ListedTree& tree : records_.trees) records_.place.bounds.add(tree.at);
        noteReading(records_.reading, columns_, table_);
        records_.reading.statuses.merge(statuses_.meanings());
        tell();
        return std::move(records_);
    }

private:
    bool isExport() const { return columns_[Traits].has_value(); }

    void readRow(const TableRow& row) {
        const auto place = [&] { return table_.placeOf(row); };
        if (isSummary(row)) return summaries_.add(place);
        if (!cells_.accept(row)) return;
        if (outlineMetres(row) > kWidestCrownMetres)
            return cells_.reject(row, "it is wider than any crown; --stands takes the polygons of stands");
        if (row.cutShort) cutShort_.add(place);
        const std::optional<dvec2> at = positionIn(row, columns_, cells_);
        // With years, another survey may place it.
        if (!at && !columns_[Year] && !tally_) return unplaced_.add(place);
        const std::optional<RowStatus> status = statuses_.meaningOf(cells_.text(row, columns_[Status]));
        if (!status) return unknownStatus_.add(place);
        if (records_.trees.size() == kMaxListedTrees)
            table_.fail(fmt::format("it has more than the limit of {} trees", kMaxListedTrees));

        ListedTree tree = treeAt(at.value_or(dvec2(0)));
        bool gone = status == RowStatus::Absent;
        if (!gone) {
            tree.status = static_cast<TreeStatus>(*status);
            tree.size = sizeOf(row);
            gone = columns_.header().format().unsizedDeadAreGone && status == RowStatus::Dead &&
                   !isMeasured(tree.size);
        }
        readNames(row, tree);
        if (isExport()) readPose(row, tree);
        if (records_.trees.empty()) readCrs(row);
        tree.crownRatio = crownRatioOf(row);
        if (tally_) return tally_->add(row, tree, gone);
        const auto stem = static_cast<uint32_t>(stem_ ? hashBytes(cells_.text(row, stem_)) : 0);
        const int year = cells_.year(row, columns_[Year]).value_or(0);
        surveyRows_.push_back({static_cast<uint32_t>(row.number), year, stem, at.has_value(), gone});
        records_.trees.push_back(tree);
    }

    float largestBelievable(Role role, float loneMetres, float mostMetres) const {
        const std::optional<Column>& column = columns_[role];
        if (!column || isExport()) return mostMetres;
        const double large = quantileOf(bareSizesIn(rows_.sample(), *column), 0.9) * column->metresPerValue();
        return large == 0 ? mostMetres : std::clamp(static_cast<float>(3 * large), loneMetres, mostMetres);
    }

    float metresUpTo(const TableRow& row, Role role, float mostMetres) {
        const std::optional<Column>& column = columns_[role];
        if (!column) return 0;
        const float metres = cells_.metres(row, column);
        if (role == Height && metres > 0) heightsMetres_.push_back(metres);
        if (metres <= mostMetres) return metres;
        cells_.reject(row, *column,
                      fmt::format("is {:.0f} m, which is too much for a tree of this list", metres));
        return 0;
    }

    /// The diameter of the circle that has the area of the row's outline; 0 if it has none.
    float outlineMetres(const TableRow& row) const {
        if (row.shapeArea == 0 || !row.point) return 0;
        const dvec2 scale = metresPerUnitAt(records_.place, statedCrs_, *row.point);
        return static_cast<float>(2 * std::sqrt(row.shapeArea * std::abs(scale.x * scale.y) / kPi));
    }

    PlantSize sizeOf(const TableRow& row) {
        const float crown = metresUpTo(row, CrownDiameter, kWidestCrownMetres);
        return {metresUpTo(row, Height, tallestMetres_), crown > 0 ? crown : outlineMetres(row),
                100 * (metresUpTo(row, Dbh, thickestMetres_) +
                       metresUpTo(row, Girth, kPiF * kThickestTrunkMetres) / kPiF)};
    }

    float crownRatioOf(const TableRow& row) {
        const std::optional<Column>& column = columns_[CrownRatio];
        const double value = column ? column->factor * cells_.number(row, column).value_or(0) : 0;
        return static_cast<float>(std::clamp(value > 1 ? value / 100 : value, 0.0, 1.0));
    }

    /// An export puts a quote before what a spreadsheet would take for a formula.
    std::string_view unescaped(std::string_view text) const {
        const bool escaped =
            isExport() && table_.separator != 0 && text.starts_with('\'') && text.find_first_of("=+-@") == 1;
        return text.substr(escaped ? 1 : 0);
    }

    void readNames(const TableRow& row, ListedTree& tree) {
        const auto textOf = [&](Role role) { return unescaped(cells_.text(row, columns_[role])); };
        const std::string_view sourceId = textOf(SourceId);
        tree.sourceId = records_.texts.add(sourceId.empty() ? textOf(Id) : sourceId);
        const std::string names = speciesNameIn(row, columns_, cells_);
        tree.name = tree.sourceSpecies = records_.texts.addOnce(unescaped(names));
        if (const std::string_view source = textOf(SourceSpecies); !source.empty()) {
            tree.sourceSpecies = records_.texts.addOnce(source);
        } else if (const size_t end = names.find(kNameSeparator); end != std::string::npos) {
            tree.sourceSpecies = records_.texts.addOnce(std::string_view(names).substr(0, end));
        }
    }

    void readPose(const TableRow& row, ListedTree& tree) {
        const auto within = [&](Role role, double low, double high, double fallback) {
            return std::clamp(cells_.number(row, columns_[role]).value_or(fallback), low, high);
        };
        tree.variant = static_cast<uint8_t>(within(Variant, 0, ListedTree::kAnyVariant, tree.variant));
        tree.yawRadians =
            static_cast<float>(glm::radians(within(Yaw, -720, 720, glm::degrees(tree.yawRadians))));
        tree.lean = {within(LeanEast, -1, 1, 0), within(LeanNorth, -1, 1, 0)};
        tree.traits = static_cast<uint32_t>(within(Traits, 0, UINT32_MAX, tree.traits));
    }

    void readCrs(const TableRow& row) {
        Georeference& place = records_.place;
        if (isExport()) place.frame = Georeference::Frame::Scene;
        const std::string code(cells_.text(row, columns_[CrsCode]));
        if (place.crs || code.empty()) return;
        place.crs = Crs::fromCode(code);
        if (!place.crs && isExport()) table_.fail(row, fmt::format("'{}' is no known CRS", excerpt(code)));
    }

    double metresPerUnit() const {
        const auto placed =
            std::ranges::find_if(records_.trees, [](const ListedTree& tree) { return tree.at != dvec2(0); });
        return metresPerUnitAt(records_.place, statedCrs_,
                               placed != records_.trees.end() ? placed->at : dvec2(0))
            .y;
    }

    void keepPresentTrees() {
        std::vector<ListedTree>& trees = records_.trees;
        linkSurveys(records_, surveyRows_, metresPerUnit());
        dateSurveys(records_, surveyRows_, metresPerUnit());
        size_t kept = 0;
        for (size_t index = 0; index < trees.size(); ++index) {
            const SurveyRow row = surveyRows_[index];
            const auto place = [&] { return table_.placeOf(row.line); };
            if (row.successor && records_.years.size() < 2) {
                ++outdated_;
            } else if (!row.placed || row.gone) {
                (row.placed ? gone_ : unplaced_).add(place);
            } else {
                surveyRows_[kept] = row;
                trees[kept++] = trees[index];
            }
        }
        trees.resize(kept);
    }

    void dropStrays() {
        constexpr size_t kMostShown = 10;
        const std::vector<size_t> strays = straysAmong(records_.trees, metresPerUnit());
        if (strays.empty()) return;
        std::vector<std::string> places;
        for (const size_t index : strays) {
            if (places.size() < kMostShown) places.push_back(table_.placeOf(surveyRows_[index].line));
            records_.trees[index].number = 0;
        }
        std::erase_if(records_.trees, [](const ListedTree& tree) { return tree.number == 0; });
        report_.warnings.push_back(fmt::format("{}: {} of its trees left out, as far from all the others: {}",
                                               records_.place.file, strays.size(), fmt::join(places, ", ")));
    }

    void tell() {
        report_.addDetails(columns_.describe(table_));
        if (outdated_ > 0) report_.addDetails({fmt::format("{} rows give way to a later survey", outdated_)});
        const std::string& file = records_.place.file;
        cutShort_.warn(report_, file, "with fewer cells than the header: the last were taken to be empty");
        unplaced_.warn(report_, file, "skipped: no position");
        summaries_.warn(report_, file, "skipped: a total or a mean");
        gone_.warn(report_, file, "skipped: the status says that the tree is absent");
    }

    LayerTable rows_;
    const Table& table_;
    size_t unitsRows_;  ///< 1 if a row of units follows the header.
    Columns columns_;
    CellReader cells_;
    StatusWords statuses_;
    const std::optional<Crs>& statedCrs_;
    InventoryReport& report_;
    std::optional<Column> stem_;
    TreeRecords records_;
    std::vector<SurveyRow> surveyRows_;  ///< For each of the records' trees.
    std::optional<TallyReader> tally_;   ///< Set if the list has no coordinates.
    std::vector<float> heightsMetres_;   ///< All that were read, the impossible ones included.
    RowTally cutShort_, unplaced_, summaries_, gone_, unknownStatus_;
    size_t outdated_ = 0;
    float tallestMetres_ = 0;
    float thickestMetres_ = 0;
};

}  // namespace

TreeRecords readTreeTable(const TableLayer& layer, const std::optional<Crs>& statedCrs,
                          InventoryReport& report) {
    return TreeTableReader(layer, statedCrs, report).read();
}

}  // namespace verdure
