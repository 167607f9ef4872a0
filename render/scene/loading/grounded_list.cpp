#include "render/scene/loading/grounded_list.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/inventory/listed_areas.hpp"
#include "render/inventory/surveys.hpp"
#include "render/scene/loading/inventory_place.hpp"

namespace verdure {
namespace {

/// The result is how many of the rows lay outside the scene.
size_t placeRows(TreeRecords& records, const GroundFromFile& toGround, GroundedList& list) {
    list.rows = std::move(records.trees);
    for (ListedTree& tree : list.rows) tree.at = toGround(tree.at);
    const size_t outside =
        std::erase_if(list.rows, [&](const ListedTree& tree) { return !list.sceneBounds.contains(tree.at); });
    if (list.rows.empty()) toGround.refuseAsOffTheScene();
    list.areas = listedAreasOf(list.rows);
    list.placeText = toGround.text();
    return outside;
}

/// The result is how many of the trees lie outside the scene.
size_t spreadRows(TreeRecords& records, const Tally& tally, InventoryFiles& files,
                  const GroundFromFile& toGround, GroundedList& list) {
    const Georeference& place = records.place;
    std::vector<TallyGround> grounds;
    if (files.stands && place.frame != Georeference::Frame::Plot) {
        grounds = takeGrounds(tally, place.file, *files.stands, files.treeReport);
        list.placeText = fmt::format("no coordinates, so spread over {} of the polygons", grounds.size());
    } else {
        grounds = {groundOnPlot(tally, place.file, {toGround(place.bounds.min), toGround(place.bounds.max)},
                                files.treeReport)};
        list.placeText =
            fmt::format("no coordinates, so spread over a square of {:g} m", place.bounds.size().x);
    }
    list.spread = spreadTally(records, tally, grounds, files.treeReport);
    list.rows = std::move(records.trees);
    for (TallyGround& ground : grounds) list.areas.push_back(std::move(ground.outline));
    const size_t outside =
        std::ranges::count_if(list.spread.places, [&](dvec2 at) { return !list.sceneBounds.contains(at); });
    if (outside == list.spread.places.size()) toGround.refuseAsOffTheScene();
    return outside;
}

/// The rows of stands that have no polygon would only bring their species into the scene.
void dropUnusedRows(GroundedList& list) {
    std::vector<ListedTree> used;
    std::map<uint32_t, uint32_t> newRows;
    for (TallyCohort& cohort : list.spread.cohorts) {
        const auto [found, isNew] = newRows.try_emplace(cohort.row, used.size());
        if (isNew) used.push_back(list.rows[cohort.row]);
        cohort.row = found->second;
    }
    list.rows = std::move(used);
    list.tallyRows = list.rows.size();
}

void tellYears(const GroundedList& list, InventoryReport& report) {
    constexpr size_t kMostShown = 8;
    if (!list.openingYear) return;
    if (list.years.size() == 1)
        return report.addDetails({fmt::format("its trees are those of {}", *list.openingYear)});
    const std::string years = list.years.size() > kMostShown
                                  ? fmt::format("from {} to {}", list.years.front(), list.years.back())
                                  : fmt::format("in {}", fmt::join(list.years, ", "));
    report.addDetails({fmt::format("{} surveys, {}; that of {} is shown, and --year chooses another",
                                   list.years.size(), years, *list.openingYear)});
}

}  // namespace

GroundedList groundList(const Scene& scene, InventoryFiles& files, dvec2 shift) {
    TreeRecords& records = files.trees.value();
    const GroundFromFile toGround(scene, records.place, shift);
    GroundedList list{.sceneBounds = scene.boundsGround,
                      .years = records.years,
                      .openingYear = openingSurveyOf(records, scene.file.year)};
    const size_t outside = records.tally ? spreadRows(records, *records.tally, files, toGround, list)
                                         : placeRows(records, toGround, list);
    if (records.tally) dropUnusedRows(list);
    if (outside > 0) {
        files.treeReport.warnings.push_back(
            fmt::format("{}: {} of its trees skipped: outside the scene", records.place.file, outside));
    }
    tellYears(list, files.treeReport);
    return list;
}

std::vector<ListedTree> treesOf(const GroundedList& list, int year, const TextPool& texts) {
    std::vector<ListedTree> singles = treesOfYear(std::span(list.rows).subspan(list.tallyRows), year);
    mergeStems(singles, texts);
    std::vector<ListedTree> trees = treesOfYear(list.spread, list.rows, year);
    std::erase_if(trees, [&](const ListedTree& tree) { return !list.sceneBounds.contains(tree.at); });
    trees.insert(trees.end(), singles.begin(), singles.end());
    return trees;
}

}  // namespace verdure
