#include "render/inventory/tree_table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "render/core/text.hpp"
#include "render/inventory/cells.hpp"

namespace verdure {
namespace {

using enum Role;

constexpr std::array kTreeRoles{X,       Y,      SpeciesName, Height,    CrownDiameter, Dbh,
                                Girth,   Status, Id,          Genus,     SourceId,      SourceSpecies,
                                Variant, Yaw,    LeanEast,    LeanNorth, Traits,        CrsCode};
constexpr float kWidestCrownMetres = 80;
constexpr float kThickestTrunkMetres = 15;
constexpr double kFarthestCoordinate = 1e9;

/// With the three of TreeStatus first.
enum class StatusWord : uint8_t { Live, Dead, Fallen, Gone, Unknown };

StatusWord statusWordOf(std::string_view text) {
    static const std::array<std::vector<std::string>, 4> kWords{
        {{"", "live", "alive", "living", "healthy", "standing", "l", "a"},
         {"dead", "snag", "standingdead", "deadstanding", "d"},
         {"fallen", "down", "downed", "deaddown", "deadfallen", "lying", "log", "windthrow", "windthrown",
          "uprooted"},
         {"gone", "removed", "cut", "felled", "harvested", "stump", "missing", "vacant"}}};
    const std::string key = keyOf(text);
    return static_cast<StatusWord>(
        std::ranges::find_if(kWords, [&](const auto& words) { return isAmong(key, words); }) -
        kWords.begin());
}

bool isSummary(const TableRow& row) {
    static const std::vector<std::string> kWords{"total", "totals", "sum", "mean", "average"};
    return !row.cells.empty() && isAmong(keyOf(row.cells.front()), kWords);
}

class TreeTableReader {
public:
    TreeTableReader(const TableLayer& layer, bool preferDegrees, InventoryReport& report)
        : table_(openTable(layer.file, TableShapes::Points,
                           [&](const std::vector<std::string>& cells) {
                               const Columns columns(cells, layer, kTreeRoles, preferDegrees);
                               return columns[X] && columns[Y];
                           })),
          columns_(table_->columns, layer, kTreeRoles, preferDegrees),
          cells_(*table_),
          report_(report) {
        columns_.checkChosen(*table_);
        settlePositions();
        settleSizes();
        if (!columns_[Traits] || !columns_[Yaw]) {  // In other lists, these names mean something else.
            for (const Role role : {Variant, Yaw, LeanEast, LeanNorth, Traits}) columns_[role].reset();
        }
    }

    TreeRecords read() && {
        for (TableRow row; table_->next(row);) readRow(row);
        if (records_.trees.empty()) table_->fail("it has no tree with a position");
        checkHeights();
        if (!oversized_.empty()) table_->fail(oversized_);
        tell();
        return std::move(records_);
    }

private:
    bool isExport() const { return columns_[Traits].has_value(); }

    void settlePositions() {
        Georeference& place = records_.place;
        place = {.file = table_->path.string(), .crs = table_->crs};
        std::optional<Column>& x = columns_[X];
        std::optional<Column>& y = columns_[Y];
        if (table_->hasShapes && !(x && y && (x->chosen || y->chosen))) {
            x = y = std::nullopt;
            return;
        }
        if (!x || !y) {
            table_->fail(
                fmt::format("no column is known to hold {}; give --column x=NAME --column y=NAME; {}",
                            x ? "y" : (y ? "x" : "x and y"), columnsText(*table_)));
        }
        if (x->degrees != y->degrees) {
            table_->fail(fmt::format("'{}' and '{}' are not a pair; give --column x=NAME --column y=NAME",
                                     x->name, y->name));
        }
        if (x->degrees) place.crs = Crs::lonLat();
        place.metresPerUnit = x->metresPerValue();
        place.swapFlags = fmt::format("--column x={} --column y={}", y->name, x->name);
    }

    void settleSizes() {
        if (columns_[Dbh] && columns_[Girth]) columns_[columns_[Girth]->chosen ? Dbh : Girth].reset();
        for (const Role role : {Dbh, Girth}) {
            const std::optional<Column>& trunk = columns_[role];
            if (!trunk || trunk->unit) continue;
            table_->fail(fmt::format("column '{0}' has no unit; give --column {1}={0}:UNIT, with {2}",
                                     trunk->name, roleNames()[static_cast<size_t>(role)], kUnitNames));
        }
        const std::optional<Column>& height = columns_[Height];
        if (height && !height->unit) assume("heights", "height", *height, kMetre);
        if (std::optional<Column>& crown = columns_[CrownDiameter]; crown && !crown->unit) {
            crown->unit = height && height->unit && height->unit->name == kFoot.name ? kFoot : kMetre;
            assume("crowns", "crown_diameter", *crown, *crown->unit);
        }
    }

    void assume(std::string_view what, std::string_view role, const Column& column, LengthUnit unit) {
        report_.assumed.push_back(fmt::format("the trees' {} are in {}; --column {}={}:UNIT changes that",
                                              what, unit.name, role, column.name));
    }

    void readRow(const TableRow& row) {
        const auto place = [&] { return table_->placeOf(row); };
        if (isSummary(row)) return summaries_.add(place);
        if (row.cutShort) cutShort_.add(place);
        const std::optional<dvec2> at = positionOf(row);
        if (!at) return unplaced_.add(place);
        const std::string_view status = cells_.text(row, columns_[Status]);
        const StatusWord word = statusWordOf(status);
        if (word == StatusWord::Gone) return gone_.add(place);
        if (word == StatusWord::Unknown)
            unknownStatus_.add([&] { return fmt::format("{}, '{}'", place(), excerpt(status)); });
        if (records_.trees.size() == kMaxListedTrees)
            table_->fail(fmt::format("it has more than the limit of {} trees", kMaxListedTrees));

        ListedTree tree = treeAt(*at);
        tree.number = static_cast<uint32_t>(records_.trees.size() + 1);
        tree.status = word == StatusWord::Unknown ? TreeStatus::Live : static_cast<TreeStatus>(word);
        tree.size = sizeOf(row);
        readNames(row, tree);
        if (isExport()) readPose(row, tree);
        if (tree.number == 1) readCrs(row);
        records_.place.bounds.add(*at);
        records_.trees.push_back(tree);
    }

    std::optional<dvec2> positionOf(const TableRow& row) {
        std::optional<dvec2> at = row.point;
        if (columns_[X]) {
            const std::optional<double> x = cells_.number(row, columns_[X]);
            const std::optional<double> y = cells_.number(row, columns_[Y]);
            at = x && y ? std::optional(dvec2(*x, *y)) : std::nullopt;
        }
        if (at && !(glm::length(*at) < kFarthestCoordinate))
            table_->fail(row, "its position is no place on Earth");
        return at;
    }

    /// A size that no tree has is refused later, since a wrong unit for the whole column is likelier.
    float metresUpTo(const TableRow& row, Role role, float mostMetres) {
        const float metres = cells_.metres(row, columns_[role]);
        if (const std::optional<Column>& column = columns_[role];
            column && metres > mostMetres && oversized_.empty()) {
            oversized_ = fmt::format(
                "{}: column '{}': {:.0f} m is more than any tree has; correct it, or give "
                "--column {}={}:UNIT",
                table_->placeOf(row), column->name, metres, roleNames()[static_cast<size_t>(role)],
                column->name);
        }
        return metres;
    }

    PlantSize sizeOf(const TableRow& row) {
        return {metresUpTo(row, Height, kTallestTreeMetres),
                metresUpTo(row, CrownDiameter, kWidestCrownMetres),
                100 * (metresUpTo(row, Dbh, kThickestTrunkMetres) +
                       metresUpTo(row, Girth, kPiF * kThickestTrunkMetres) / kPiF)};
    }

    /// An export puts a quote before what a spreadsheet would take for a formula.
    std::string_view textOf(const TableRow& row, Role role) const {
        const std::string_view text = cells_.text(row, columns_[role]);
        const bool escaped =
            isExport() && table_->separator != 0 && text.starts_with('\'') && text.find_first_of("=+-@") == 1;
        return text.substr(escaped ? 1 : 0);
    }

    /// Where the genus has a column, that of the species may hold only an epithet.
    std::string nameOf(const TableRow& row) const {
        const std::string_view genus = textOf(row, Genus);
        const std::string_view species = textOf(row, SpeciesName);
        const std::optional<Column>& column = columns_[SpeciesName];
        if (genus.empty() || !column || column->chosen || keyOf(species).starts_with(keyOf(genus)))
            return std::string(species);
        return std::string(trimmed(fmt::format("{} {}", genus, species)));
    }

    void readNames(const TableRow& row, ListedTree& tree) {
        const std::string_view sourceId = textOf(row, SourceId);
        const std::string_view sourceSpecies = textOf(row, SourceSpecies);
        tree.sourceId = records_.texts.add(sourceId.empty() ? textOf(row, Id) : sourceId);
        tree.name = records_.texts.addOnce(nameOf(row));
        tree.sourceSpecies = sourceSpecies.empty() ? tree.name : records_.texts.addOnce(sourceSpecies);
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
        if (!place.crs && isExport()) table_->fail(row, fmt::format("'{}' is no known CRS", excerpt(code)));
    }

    /// Trees of some girth are seldom over 150 times as tall as thick; with heights in feet, most seem so.
    bool tooSlenderForMetres() const {
        constexpr float kLeastCentimetres = 15;
        constexpr float kMostMetresPerCentimetre = 1.7F;
        size_t stout = 0;
        size_t slender = 0;
        for (const ListedTree& tree : records_.trees) {
            if (tree.size.dbhCentimetres < kLeastCentimetres || tree.size.heightMetres == 0) continue;
            ++(tree.size.heightMetres > kMostMetresPerCentimetre * tree.size.dbhCentimetres ? slender
                                                                                            : stout);
        }
        return slender > stout;
    }

    void checkHeights() const {
        const std::optional<Column>& column = columns_[Height];
        if (!column) return;
        std::vector<float> heights;
        for (const ListedTree& tree : records_.trees) {
            if (tree.size.heightMetres > 0) heights.push_back(tree.size.heightMetres);
        }
        const std::string flag = fmt::format("--column height={}:", column->name);
        const std::string doubt =
            heightUnitDoubt(tallHeightOf(std::move(heights)), column->unit.has_value(), flag);
        if (!doubt.empty()) table_->fail(doubt);
        if (!column->unit && tooSlenderForMetres())
            table_->fail(
                fmt::format("in metres, the trees are too tall for their trunks; give {0}ft, or {0}m", flag));
    }

    void tell() {
        report_.addDetails(columns_.describe(*table_));
        const std::string file = table_->path.string();
        if (!columns_[Height] && !columns_[Dbh] && !columns_[Girth] && !columns_[CrownDiameter])
            report_.warnings.push_back(
                fmt::format("{}: no column is known to hold a size, so all its trees are mature; give "
                            "--column height=NAME",
                            file));
        cutShort_.warn(report_, file, "with fewer cells than the header: the last were taken to be empty");
        unplaced_.warn(report_, file, "skipped: no position");
        summaries_.warn(report_, file, "skipped: a total or a mean");
        gone_.warn(report_, file, "skipped: the status says that the tree is gone");
        unknownStatus_.warn(report_, file, "drawn as live: the status is not live, dead or fallen");
    }

    std::unique_ptr<Table> table_;
    Columns columns_;
    CellReader cells_;
    InventoryReport& report_;
    TreeRecords records_;
    RowTally cutShort_, unplaced_, summaries_, gone_, unknownStatus_;
    std::string oversized_;  ///< The message about the first impossible size.
};

}  // namespace

TreeRecords readTreeTable(const TableLayer& layer, const std::optional<Crs>& statedCrs,
                          InventoryReport& report) {
    return TreeTableReader(layer, !statedCrs || statedCrs->inDegrees(), report).read();
}

}  // namespace verdure
