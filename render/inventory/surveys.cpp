#include "render/inventory/surveys.hpp"

#include <algorithm>

#include "render/core/hash.hpp"
#include "render/inventory/allometry.hpp"

namespace verdure {
namespace {

class Surveys {
public:
    Surveys(TreeRecords& records, std::span<SurveyRow> rows) : records_(records), rows_(rows) {}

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
            if (rows_[index].placed && !rows_[index].outdated)
                entries.push_back({hashValues(rows_[index].stem, at), at.x, index});
        }
        forEachGroup(entries, [&](std::span<const Entry> group) {
            std::vector<uint32_t> members(group.size());
            std::ranges::transform(group, members.begin(), &Entry::index);
            keepLatest(members);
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
        for (std::vector<uint32_t>& members : trees) keepLatest(members);
    }

    void keepLatest(std::vector<uint32_t>& members) {
        std::ranges::stable_sort(members, {}, [&](uint32_t index) { return -rows_[index].year; });
        const int year = rows_[members.front()].year;
        const auto older =
            std::ranges::find_if(members, [&](uint32_t index) { return rows_[index].year < year; });
        for (auto earlier = older; earlier != members.end(); ++earlier) {
            rows_[*earlier].outdated = true;
            inherit(members.front(), *earlier);
        }
    }

    void inherit(uint32_t latest, uint32_t earlier) {
        ListedTree& tree = records_.trees[latest];
        const ListedTree& before = records_.trees[earlier];
        if (!rows_[latest].placed && rows_[earlier].placed) {
            rows_[latest].placed = true;
            std::tie(tree.at, tree.traits, tree.yawRadians) =
                std::tie(before.at, before.traits, before.yawRadians);
        }
        if (!isMeasured(tree.size)) tree.size = before.size;
        if (tree.name == 0)
            std::tie(tree.name, tree.sourceSpecies) = std::tie(before.name, before.sourceSpecies);
    }

    TreeRecords& records_;
    std::span<SurveyRow> rows_;
};

}  // namespace

void markOutdated(TreeRecords& records, std::span<SurveyRow> rows, double nearUnits) {
    if (std::ranges::adjacent_find(rows, std::not_equal_to(), &SurveyRow::year) == rows.end()) return;
    Surveys surveys(records, rows);
    surveys.matchByIds(nearUnits);
    surveys.matchByPositions();
}

}  // namespace verdure
