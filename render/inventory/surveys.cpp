#include "render/inventory/surveys.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "render/core/hash.hpp"
#include "render/inventory/allometry.hpp"
#include "render/inventory/listed_areas.hpp"
#include "render/request/request.hpp"

namespace verdure {
namespace {

void placeLike(ListedTree& tree, const ListedTree& other) {
    std::tie(tree.at, tree.traits, tree.yawRadians) = std::tie(other.at, other.traits, other.yawRadians);
}

class SurveyLinker {
public:
    SurveyLinker(TreeRecords& records, std::span<SurveyRow> rows) : records_(records), rows_(rows) {}

    void matchByIds(double nearUnits) {
        std::vector<Entry> entries;
        for (uint32_t index = 0; index < rows_.size(); ++index) {
            const ListedTree& tree = records_.trees[index];
            if (tree.sourceId != 0)
                entries.push_back(
                    {hashBytes(records_.texts[tree.sourceId], rows_[index].stem), tree.at.x, index});
        }
        forEachGroup(entries, [&](std::span<const Entry> group) { splitByPlace(group, nearUnits); });
    }

    void matchByPositions() {
        std::vector<Entry> entries;
        for (uint32_t index = 0; index < rows_.size(); ++index) {
            const dvec2 at = records_.trees[index].at;
            if (rows_[index].placed && !rows_[index].successor)
                entries.push_back({hashValues(rows_[index].stem, at), at.x, index});
        }
        forEachGroup(entries, [&](std::span<const Entry> group) {
            std::vector<uint32_t> members(group.size());
            std::ranges::transform(group, members.begin(), &Entry::index);
            link(members);
        });
    }

private:
    struct Entry {
        uint64_t key;
        double x;
        uint32_t index;
    };

    /// Visits each set of two or more entries that share a key, from west to east.
    template <typename Visit>
    static void forEachGroup(std::vector<Entry>& entries, Visit visit) {
        std::ranges::sort(entries, {},
                          [](const Entry& entry) { return std::tuple(entry.key, entry.x, entry.index); });
        for (size_t first = 0, end = 0; first < entries.size(); first = end) {
            while (end < entries.size() && entries[end].key == entries[first].key) ++end;
            if (end - first > 1) visit(std::span(entries).subspan(first, end - first));
        }
    }

    /// Many plots number their trees from 1, so one id may stand for several trees.
    void splitByPlace(std::span<const Entry> group, double nearUnits) {
        std::vector<std::vector<uint32_t>> trees;
        std::vector<uint32_t> unplaced;
        const auto placeOf = [&](uint32_t index) { return records_.trees[index].at; };
        for (const Entry& entry : group) {
            if (!rows_[entry.index].placed) {
                unplaced.push_back(entry.index);
                continue;
            }
            const auto tooFarWest = std::find_if(trees.rbegin(), trees.rend(), [&](const auto& members) {
                return entry.x - placeOf(members.front()).x > nearUnits;
            });
            const auto same = std::find_if(trees.rbegin(), tooFarWest, [&](const auto& members) {
                return glm::distance(placeOf(members.front()), placeOf(entry.index)) <= nearUnits;
            });
            (same != tooFarWest ? *same : trees.emplace_back()).push_back(entry.index);
        }
        if (trees.size() == 1) trees.front().insert(trees.front().end(), unplaced.begin(), unplaced.end());
        for (std::vector<uint32_t>& members : trees) link(members);
    }

    /// Of the rows of one year, the thickest stem's carries the tree on.
    void link(std::vector<uint32_t>& members) {
        std::ranges::sort(members, {}, [&](uint32_t index) {
            return std::tuple(rows_[index].year, -records_.trees[index].size.dbhCentimetres, index);
        });
        for (auto first = members.begin(), next = first; first != members.end(); first = next) {
            while (next != members.end() && rows_[*next].year == rows_[*first].year) ++next;
            for (auto earlier = first; earlier != next && next != members.end(); ++earlier) {
                rows_[*earlier].successor = *next;
                inherit(*next, *earlier);
            }
        }
    }

    void inherit(uint32_t latest, uint32_t earlier) {
        ListedTree& tree = records_.trees[latest];
        const ListedTree& before = records_.trees[earlier];
        if (!rows_[latest].placed && rows_[earlier].placed) {
            rows_[latest].placed = true;
            placeLike(tree, before);
        }
        if (!isMeasured(tree.size)) tree.size = before.size;
        if (tree.name == 0)
            std::tie(tree.name, tree.sourceSpecies) = std::tie(before.name, before.sourceSpecies);
    }

    TreeRecords& records_;
    std::span<SurveyRow> rows_;
};

/// The rows that have a successor, each with that successor, from the earliest year on.
std::vector<std::pair<uint32_t, uint32_t>> linksOf(std::span<const SurveyRow> rows) {
    std::vector<std::pair<uint32_t, uint32_t>> links;
    for (uint32_t index = 0; index < rows.size(); ++index) {
        if (const std::optional<uint32_t> successor = rows[index].successor)
            links.emplace_back(index, *successor);
    }
    std::ranges::stable_sort(links, {}, [&](const auto& link) { return rows[link.first].year; });
    return links;
}

/// What one year's survey of one plot found.
struct PlotSurvey {
    size_t remeasured = 0;
    std::vector<uint32_t> lastRows;  ///< Those of trees that no later survey lists.
};

std::vector<std::map<int, PlotSurvey>> surveysByPlot(std::vector<ListedTree> trees,
                                                     std::span<const SurveyRow> rows, double metresPerUnit) {
    for (ListedTree& tree : trees) tree.at *= metresPerUnit;
    std::vector<ListedTree> placed;
    for (size_t index = 0; index < rows.size(); ++index) {
        if (rows[index].placed && !rows[index].successor) placed.push_back(trees[index]);
    }
    const PolygonIndex plots(listedAreasOf(placed));
    std::vector<std::map<int, PlotSurvey>> surveys(plots.polygons().size());
    for (uint32_t index = 0; index < rows.size(); ++index) {
        const SurveyRow& row = rows[index];
        const std::optional<size_t> plot = row.placed ? plots.find(trees[index].at) : std::nullopt;
        if (plot && row.successor) ++surveys[*plot][rows[*row.successor].year].remeasured;
        if (plot && !row.successor) surveys[*plot][row.year].lastRows.push_back(index);
    }
    return surveys;
}

/// A list that holds only living trees tells of a death by leaving the tree out. A year that measures only a
/// few of a plot's trees again says nothing of the others.
void endOmittedTrees(std::vector<ListedTree>& trees, std::span<const SurveyRow> rows, double metresPerUnit) {
    constexpr size_t kMostOmittedPerRemeasured = 3;
    const auto isLive = [](const ListedTree& tree) { return tree.status == TreeStatus::Live; };
    if (std::ranges::any_of(rows, &SurveyRow::gone) || !std::ranges::all_of(trees, isLive)) return;
    for (const std::map<int, PlotSurvey>& plot : surveysByPlot(trees, rows, metresPerUnit)) {
        std::vector<uint32_t> omitted;
        for (const auto& [year, survey] : plot) {
            if (omitted.size() <= kMostOmittedPerRemeasured * survey.remeasured) {
                for (const uint32_t index : std::exchange(omitted, {}))
                    trees[index].years.end = static_cast<int16_t>(year);
            }
            omitted.insert(omitted.end(), survey.lastRows.begin(), survey.lastRows.end());
        }
    }
}

}  // namespace

bool isCalendarYear(int year) {
    return year >= kFirstYear && year <= kLastYear;
}

int surveyAt(std::span<const int> years, int year) {
    const auto later = std::ranges::upper_bound(years, year);
    return later == years.begin() ? *later : *std::prev(later);
}

std::optional<int> openingSurveyOf(const TreeRecords& records, std::optional<int> sceneYear) {
    if (records.years.empty()) return std::nullopt;
    return surveyAt(records.years, sceneYear.value_or(records.opensAtLatest ? kLastYear : kFirstYear));
}

std::vector<ListedTree> treesOfYear(std::span<const ListedTree> trees, int year) {
    std::vector<ListedTree> standing;
    std::ranges::copy_if(trees, std::back_inserter(standing),
                         [&](const ListedTree& tree) { return tree.years.holds(year); });
    return standing;
}

void linkSurveys(TreeRecords& records, std::span<SurveyRow> rows, double metresPerUnit) {
    constexpr double kSameTreeMetres = 5;
    std::vector<ListedTree>& trees = records.trees;
    if (std::ranges::adjacent_find(rows, std::not_equal_to(), &SurveyRow::year) != rows.end()) {
        SurveyLinker linker(records, rows);
        linker.matchByIds(kSameTreeMetres / metresPerUnit);
        linker.matchByPositions();
    }
    const std::vector<std::pair<uint32_t, uint32_t>> links = linksOf(rows);
    for (auto link = links.rbegin(); link != links.rend(); ++link) {
        rows[link->first].placed = rows[link->second].placed;
        placeLike(trees[link->first], trees[link->second]);
    }
    // Every row is counted, so that adding a survey to the end of a list renames none of its trees.
    uint32_t number = 0;
    for (size_t index = 0; index < rows.size(); ++index) {
        if (rows[index].placed && !rows[index].gone) trees[index].number = ++number;
    }
    for (const auto& [earlier, later] : links) {
        if (trees[earlier].number != 0) trees[later].number = trees[earlier].number;
    }
}

void dateSurveys(TreeRecords& records, std::span<const SurveyRow> rows, double metresPerUnit) {
    std::set<int> years;
    for (const SurveyRow& row : rows) years.insert(row.year);
    years.erase(0);
    if (years.empty() || !std::ranges::all_of(years, isCalendarYear)) return;
    records.opensAtLatest = true;
    records.years = {*years.rbegin()};
    const auto isOutdated = [](const SurveyRow& row) { return row.successor.has_value(); };
    if (years.size() == 1 || std::ranges::none_of(rows, isOutdated)) return;
    records.years.assign(years.begin(), years.end());
    for (size_t index = 0; index < rows.size(); ++index) {
        YearSpan& span = records.trees[index].years;
        span.first = static_cast<int16_t>(rows[index].year);
        if (const std::optional<uint32_t> successor = rows[index].successor)
            span.end = static_cast<int16_t>(rows[*successor].year);
    }
    endOmittedTrees(records.trees, rows, metresPerUnit);
}

}  // namespace verdure
