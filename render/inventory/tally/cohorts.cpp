#include "render/inventory/tally/cohorts.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "render/inventory/tally/rounding.hpp"

namespace verdure {
namespace {

double trunkSquareMetres(const ListedTree& tree) {
    return kPi * square(tree.size.dbhCentimetres / 200.0);
}

/// Each tree goes into the run of the largest row that it is ever one of. Within a record, a lower number is
/// never a smaller tree, so each row adds the trees that the larger rows have left.
void addRuns(std::vector<TallyCohort> cohorts, const std::vector<ListedTree>& rows, uint32_t firstTree,
             std::vector<TreeRun>& runs) {
    std::ranges::stable_sort(cohorts, std::greater(), [&](const TallyCohort& cohort) {
        return std::pair(rows[cohort.row].size.dbhCentimetres, rows[cohort.row].size.heightMetres);
    });
    for (const TallyCohort& cohort : cohorts) {
        const uint32_t end = cohort.firstTree + cohort.count;
        if (end <= firstTree) continue;
        const ListedTree& row = rows[cohort.row];
        runs.push_back(
            {firstTree, end - firstTree, row.size.dbhCentimetres, row.size.heightMetres, row.name});
        firstTree = end;
    }
}

}  // namespace

StandCounter::StandCounter(const TreeRecords& records, const Tally& tally, uint32_t stand,
                           std::vector<uint32_t> rows)
    : trees_(records.trees), tally_(tally), years_(tally.stands[stand].years), rows_(std::move(rows)) {
    const auto groupKeyOf = [&](uint32_t row) {
        return std::tuple(tally.rows[row].year, trees_[row].status != TreeStatus::Live,
                          tally.rows[row].record);
    };
    std::ranges::stable_sort(rows_, {}, [&](uint32_t row) {
        return std::tuple(groupKeyOf(row), -trees_[row].size.dbhCentimetres, -trees_[row].size.heightMetres);
    });
    std::map<uint64_t, size_t> numbers;
    for (size_t index = 0; index < rows_.size(); ++index) {
        const TallyRow& row = tally.rows[rows_[index]];
        if (index == 0 || groupKeyOf(rows_[index]) != groupKeyOf(rows_[index - 1])) {
            groups_.push_back(
                {.firstRow = index,
                 .survey = static_cast<size_t>(std::ranges::lower_bound(years_, row.year) - years_.begin()),
                 .record = numbers.try_emplace(row.record, numbers.size()).first->second,
                 .live = trees_[rows_[index]].status == TreeStatus::Live});
        }
        groups_.back().endRow = index + 1;
        groups_.back().perHectare += row.perHectare;
    }
    records_ = numbers.size();
}

double StandCounter::everPerHectare() const {
    std::vector<double> most(records_), inSurvey(records_);
    std::vector<size_t> surveys(records_);
    for (const Group& group : groups_) {
        if (std::exchange(surveys[group.record], group.survey) != group.survey) inSurvey[group.record] = 0;
        most[group.record] = std::max(most[group.record], inSurvey[group.record] += group.perHectare);
    }
    return std::accumulate(most.begin(), most.end(), 0.0);
}

std::span<const uint32_t> StandCounter::rowsOf(const Group& group) const {
    return std::span(rows_).subspan(group.firstRow, group.endRow - group.firstRow);
}

/// For each of the group's rows, how many of the trees are its own.
std::vector<uint32_t> StandCounter::shareOut(const Group& group, uint32_t trees) const {
    std::vector<uint32_t> counts;
    double perHectare = 0;
    uint32_t given = 0;
    for (const uint32_t row : rowsOf(group)) {
        perHectare += tally_.rows[row].perHectare;
        counts.push_back(static_cast<uint32_t>(std::lround(trees * perHectare / group.perHectare)) - given);
        given += counts.back();
    }
    return counts;
}

double StandCounter::basalSquareMetresOf(const Group& group, uint32_t trees) const {
    const std::vector<uint32_t> counts = shareOut(group, trees);
    double sum = 0;
    for (size_t index = 0; index < counts.size(); ++index)
        sum += counts[index] * trunkSquareMetres(trees_[rowsOf(group)[index]]);
    return sum;
}

/// For each group, its number of trees. The last survey is rounded first, since it mostly has the fewest
/// trees and so the least room for error. An earlier one must then hold every tree that survives it.
std::vector<uint32_t> StandCounter::wholeCounts(double hectares, double& worstError) const {
    std::vector<uint32_t> counts(groups_.size());
    std::vector<std::optional<size_t>> laterGroups(records_);
    const auto partOf = [&](size_t index) { return std::pair(groups_[index].survey, groups_[index].live); };
    for (size_t end = groups_.size(), first = end; end > 0; end = first) {
        while (first > 0 && partOf(first - 1) == partOf(end - 1)) --first;
        std::vector<Rounding> roundings;
        Stocking roundedDown(0), wanted(0);
        for (size_t index = first; index < end; ++index) {
            const Group& group = groups_[index];
            const uint32_t low = counts[index] = static_cast<uint32_t>(group.perHectare * hectares);
            const double basal = basalSquareMetresOf(group, low);
            const std::optional<size_t> later =
                group.live ? std::exchange(laterGroups[group.record], index) : std::nullopt;
            const bool survives =
                later && counts[*later] > low && groups_[*later].perHectare <= group.perHectare;
            const double fraction = group.perHectare * hectares - low;
            roundings.push_back(
                {fraction, basalSquareMetresOf(group, low + 1) - basal, survives, survives || fraction == 0});
            roundedDown += Stocking(low, basal);
            for (const uint32_t row : rowsOf(group))
                wanted +=
                    hectares * tally_.rows[row].perHectare * Stocking(1, trunkSquareMetres(trees_[row]));
        }
        const Stocking stocking = roundTogether(roundings, roundedDown, wanted);
        if (groups_[first].live) worstError = std::max(worstError, errorOf(stocking, wanted));
        for (size_t index = first; index < end; ++index) counts[index] += roundings[index - first].up ? 1 : 0;
    }
    return counts;
}

/// A stand's first survey also serves for earlier years, in which other stands may have been surveyed.
YearSpan StandCounter::yearsOf(const Group& group) const {
    YearSpan span;
    if (group.survey > 0) span.first = static_cast<int16_t>(years_[group.survey]);
    if (group.survey + 1 < years_.size()) span.end = static_cast<int16_t>(years_[group.survey + 1]);
    return span;
}

/// In each survey a record's living trees take its lowest numbers, and its dead ones the next. So those that
/// die are the last and smallest, and they stand as snags where they grew.
void StandCounter::count(double hectares, CountedTrees& counted) const {
    const std::vector<uint32_t> counts = wholeCounts(hectares, counted.worstError);
    std::vector<std::vector<TallyCohort>> byRecord(records_);
    for (size_t index = 0; index < groups_.size(); ++index) {
        const Group& group = groups_[index];
        const YearSpan years = yearsOf(group);
        std::vector<TallyCohort>& cohorts = byRecord[group.record];
        const std::vector<uint32_t> shares = shareOut(group, counts[index]);
        for (size_t row = 0; row < shares.size(); ++row) {
            const bool follows = !cohorts.empty() && cohorts.back().years.first == years.first;
            const uint32_t firstTree = follows ? cohorts.back().firstTree + cohorts.back().count : 0;
            if (shares[row] > 0) cohorts.push_back({rowsOf(group)[row], firstTree, shares[row], years});
        }
    }
    for (std::vector<TallyCohort>& cohorts : byRecord) {
        const uint32_t firstTree = counted.trees;
        for (TallyCohort& cohort : cohorts) {
            cohort.firstTree += firstTree;
            counted.trees = std::max(counted.trees, cohort.firstTree + cohort.count);
            counted.cohorts.push_back(cohort);
        }
        addRuns(std::move(cohorts), trees_, firstTree, counted.runs);
    }
}

}  // namespace verdure
