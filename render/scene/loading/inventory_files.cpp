#include "render/scene/loading/inventory_files.hpp"

#include <utility>

#include "render/core/text.hpp"
#include "render/geo/area_of_use.hpp"
#include "render/inventory/canopy_file.hpp"
#include "render/inventory/surveys.hpp"
#include "render/inventory/svs_index.hpp"
#include "render/inventory/tally/spread.hpp"
#include "render/inventory/tree_table.hpp"
#include "render/scene/under_key.hpp"

namespace verdure {
namespace {

template <typename Layer>
Layer inFolder(Layer layer, const SceneFile& file) {
    layer.file = file.folder / layer.file;
    return layer;
}

/// Coppice has several stems to a tree, but most trees are lost only where the positions are those of plots.
void tellMerged(const MergedStems& merged, size_t positions, const TableLayer& layer,
                InventoryReport& report) {
    constexpr size_t kMostStemsPerTree = 3;
    if (merged.count == 0) return;
    report.addDetails(
        {fmt::format("{} stems share a position with a larger one, which stands for them", merged.count)});
    if (merged.ofOtherTrees < kMostStemsPerTree * positions) return;
    const std::string problem = fmt::format(
        "{}: its {} trees have only {} positions, which may be those of plots; give --column x=NAME --column "
        "y=NAME "
        "for the stems' own, or --column id=NAME for a column that the stems of one tree share",
        layer.file.string(), positions + merged.count, positions);
    if (layer.columns.contains("x") || layer.columns.contains("position"))
        return report.warnings.push_back(problem);
    report.addDoubt(problem, "one tree stands at each");
}

/// With several surveys, stems are merged within each survey once it is opened.
TreeRecords readTrees(const TableLayer& layer, InventoryFiles& files) {
    const bool svs = lowerCase(layer.file.extension().string()) == ".svs";
    TreeRecords records =
        svs ? readSvsLayer(layer, files.treeReport) : readTreeTable(layer, files.statedCrs, files.treeReport);
    if (records.tally) return records;
    std::vector<ListedTree> latest;
    if (records.years.size() > 1) latest = treesOfYear(records.trees, records.years.back());
    std::vector<ListedTree>& trees = records.years.size() > 1 ? latest : records.trees;
    const MergedStems merged = mergeStems(trees, records.texts);
    tellMerged(merged, trees.size(), layer, files.treeReport);
    return records;
}

/// A list that is given no size of plot lies where the polygons do, or else on a plot that suits it.
void placeTally(TreeRecords& list, const std::optional<StandRecords>& polygons) {
    if (polygons) {
        list.place.file = std::exchange(list.place, polygons->place).file;
    } else {
        list.place.bounds = plotThatFits(list, list.tally.value());
    }
}

}  // namespace

void settleCrs(Georeference& place, const std::optional<Crs>& stated) {
    if (place.frame == Georeference::Frame::Plot) return;
    // GDAL takes any GeoJSON for degrees, though many hold a projection's metres.
    const dvec2 centre = place.bounds.centre();
    if (place.crs && place.crs->inDegrees() && !isUsablePoint(*place.crs, centre) &&
        !isUsablePoint(*place.crs, {centre.y, centre.x}) && glm::length(centre) > 1000)
        place.crs.reset();
    if (!place.crs) place.crs = stated;
}

InventoryFiles readInventoryFiles(const SceneFile& file, const std::optional<Crs>& statedCrs) {
    const InventorySettings& settings = file.inventory;
    InventoryFiles files{statedCrs};
    if (settings.canopyHeight) {
        files.canopy = underKey(file, "canopy_height",
                                [&] { return openCanopyFile(inFolder(*settings.canopyHeight, file)); });
    }
    if (settings.stands) {
        files.stands = underKey(file, "stands", [&] {
            return readStandTable(inFolder(*settings.stands, file), files.standReport);
        });
        settleCrs(files.stands->place, statedCrs);
    }
    if (settings.trees) {
        files.trees =
            underKey(file, "trees", [&] { return readTrees(inFolder(*settings.trees, file), files); });
        settleCrs(files.trees->place, statedCrs);
        if (files.trees->tally && !settings.trees->plotSizeMetres) placeTally(*files.trees, files.stands);
    }
    return files;
}

}  // namespace verdure
