#include "render/inventory/tally/tally_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "render/core/hash.hpp"
#include "render/core/text.hpp"
#include "render/inventory/keys.hpp"
#include "render/inventory/surveys.hpp"

namespace verdure {
namespace {

/// The columns that have one of the names which config/trees/columns.json lists under `key`.
std::vector<Column> columnsListedAs(const Header& header, const std::string& key) {
    std::vector<Column> columns;
    for (const std::string& name : keysAt(treeConfig("columns"), key))
        std::ranges::copy(header.named(name, {}, false), std::back_inserter(columns));
    return columns;
}

uint64_t speciesHashOf(const ListedTree& tree, const TextPool& texts) {
    return hashBytes(valueKeyOf(texts[tree.name]));
}

}  // namespace

TallyReader::TallyReader(const TableLayer& layer, const Table& table, const Columns& columns,
                         CellReader& cells, TreeRecords& records)
    : table_(table),
      columns_(columns),
      cells_(cells),
      records_(records),
      plotHectares_(square(layer.plotSizeMetres.value_or(0)) / 1e4),
      subplots_(columnsListedAs(columns.header(), "subplots")) {
    const std::optional<Column>& stand = columns[Role::StandName];
    const auto isSelected = [&](const Column& column) {
        return std::ranges::count(keysOf(layer.select), keyOf(column.name), keyOf) > 0;
    };
    if (stand)
        std::tie(tally_.standColumn, tally_.standsSelected) = std::pair(stand->name, isSelected(*stand));
    // A user who leaves the stands' column out asks for all the rows to be added up.
    if (!stand && layer.columns.contains(nameOfRole(Role::StandName))) return;
    for (Column& column : columnsListedAs(columns.header(), "runs")) runs_.push_back({std::move(column)});
}

uint32_t TallyReader::standOf(const TableRow& row) {
    const std::string_view name = cells_.text(row, columns_[Role::StandName]);
    const auto [found, isNew] = standsByKey_.try_emplace(selectionKeyOf(name), tally_.stands.size());
    if (isNew) tally_.stands.push_back({std::string(name)});
    return found->second;
}

uint64_t TallyReader::recordOf(const TableRow& row, const ListedTree& tree) const {
    uint64_t record =
        hashBytes(selectionKeyOf(records_.texts[tree.sourceId]), speciesHashOf(tree, records_.texts));
    for (const Column& column : subplots_)
        record = hashBytes(selectionKeyOf(row.cells[column.index]), record);
    return record;
}

std::optional<double> TallyReader::perHectareIn(const TableRow& row, Role role) {
    constexpr double kMostPerHectare = 1e12;
    const std::optional<Column>& column = columns_[role];
    if (!column) return role == Role::PerHectare ? std::optional(1 / plotHectares_) : std::nullopt;
    const std::optional<double> count = cells_.number(row, column);
    if (!count || *count < 0) return std::nullopt;
    return std::min(*count * column->factor, kMostPerHectare);
}

void TallyReader::add(const TableRow& row, ListedTree tree, bool gone) {
    const std::optional<double> own = perHectareIn(row, Role::PerHectare);
    const std::optional<double> dead = perHectareIn(row, Role::DeadPerHectare);
    if (!gone && !own && dead.value_or(0) == 0) return uncounted_.add([&] { return table_.placeOf(row); });
    TallyRow counted{.record = recordOf(row, tree), .stand = standOf(row)};
    counted.year = cells_.year(row, columns_[Role::Year]).value_or(0);
    std::vector<int>& years = tally_.stands[counted.stand].years;
    if (const auto at = std::ranges::lower_bound(years, counted.year);
        at == years.end() || *at != counted.year)
        years.insert(at, counted.year);
    for (RunColumn& run : runs_) {
        const std::string& value = row.cells[run.column.index];
        const std::string& first =
            run.bySurvey.try_emplace({counted.stand, counted.year}, value).first->second;
        if (selectionKeyOf(first) != selectionKeyOf(value))
            run.clashesByStand[counted.stand].insert({first, value});
    }
    if (gone) return;
    for (const auto& [perHectare, status] :
         {std::pair(own, tree.status), std::pair(dead, TreeStatus::Dead)}) {
        counted.perHectare = perHectare.value_or(0);
        if (counted.perHectare == 0) continue;
        tree.status = status;
        tally_.rows.push_back(counted);
        records_.trees.push_back(tree);
    }
}

void TallyReader::checkRuns() const {
    for (const RunColumn& run : runs_) {
        if (run.clashesByStand.empty()) continue;
        const auto& [stand, values] = *run.clashesByStand.begin();
        const std::string& name = tally_.stands[stand].name;
        const std::string among =
            tally_.stands.size() > 1 ? fmt::format("; it holds {} stands in all", tally_.stands.size()) : "";
        table_.fail(
            fmt::format("{0} has rows of more than one {1} in one year, which must not be added up; give "
                        "--select {1}=VALUE, with one of: {2}{3}",
                        name.empty() ? "it" : fmt::format("stand {}", excerpt(name)), run.column.name,
                        namesText({values.begin(), values.end()}), among));
    }
}

/// Where the years only number the surveys, each stand keeps its last one.
void TallyReader::settleYears(InventoryReport& report) {
    std::set<int> calendar;
    for (TalliedStand& stand : tally_.stands) {
        if (std::ranges::any_of(stand.years, isCalendarYear)) {
            std::erase_if(stand.years, [](int year) { return !isCalendarYear(year); });
            calendar.insert(stand.years.begin(), stand.years.end());
        } else {
            stand.years = {stand.years.back()};
        }
    }
    records_.years.assign(calendar.begin(), calendar.end());
    size_t kept = 0;
    for (size_t index = 0; index < tally_.rows.size(); ++index) {
        TallyRow row = tally_.rows[index];
        const std::vector<int>& years = tally_.stands[row.stand].years;
        if (row.year == 0 && years.size() == 1) row.year = years.front();
        if (!std::ranges::binary_search(years, row.year)) continue;
        tally_.rows[kept] = row;
        records_.trees[kept++] = records_.trees[index];
    }
    if (kept < tally_.rows.size()) {
        report.warnings.push_back(fmt::format(
            "{}: {} rows skipped: they have no calendar year, and other rows are newer or have one",
            records_.place.file, tally_.rows.size() - kept));
    }
    tally_.rows.resize(kept);
    records_.trees.resize(kept);
}

/// If no id comes again in another year, the ids only number the rows, and the species must link the years.
void TallyReader::settleRecords() {
    std::map<std::pair<uint32_t, uint64_t>, int> firstYears;
    const auto comesAgain = [&](const TallyRow& row) {
        return firstYears.try_emplace({row.stand, row.record}, row.year).first->second != row.year;
    };
    const bool bySpecies = records_.years.size() > 1 && std::ranges::none_of(tally_.rows, comesAgain);
    for (size_t index = 0; index < tally_.rows.size(); ++index) {
        ListedTree& tree = records_.trees[index];
        if (bySpecies) tally_.rows[index].record = speciesHashOf(tree, records_.texts);
        // A row with no species draws one by its traits, which must then be the same in every year.
        tree.traits = static_cast<uint32_t>(tally_.rows[index].record);
    }
}

void TallyReader::finish(InventoryReport& report) {
    checkRuns();
    settleYears(report);
    settleRecords();
    uncounted_.warn(report, records_.place.file, "skipped: no number of trees");
    records_.tally = std::move(tally_);
}

std::string namesText(const std::vector<std::string>& names) {
    constexpr size_t kMostShown = 60;
    std::vector<std::string> shown(std::min(names.size(), kMostShown));
    std::transform(names.begin(), names.begin() + std::ssize(shown), shown.begin(), excerpt);
    return fmt::format(
        "{}{}", fmt::join(shown, ", "),
        names.size() > kMostShown ? fmt::format(" and {} more", names.size() - kMostShown) : "");
}

}  // namespace verdure
