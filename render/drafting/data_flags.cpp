#include "render/drafting/data_flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/core/error.hpp"
#include "render/scene/land/grass_map.hpp"
#include "render/scene/land/legend.hpp"

namespace verdure {
namespace {

/// So small a model may be a true seedling, or a tree that its exporter scaled down. Where no data give
/// heights, the woods would have its height.
void expectTallEnoughForWoods(const Species& species, const std::string& source) {
    constexpr float kLeastMetres = 0.1F;
    if (species.standHeightMetres >= kLeastMetres) return;
    throw InputError(fmt::format(
        R"({}: the model is only {:.2g} m tall; give --species a file that says its height, such as )"
        R"({{"version": 1, "model": "{}", "forest": {{"height_m": 20}}}})",
        source, species.standHeightMetres, source));
}

}  // namespace

std::string DataFlags::firstFile() const {
    for (const std::string& file : {dem, cover, landCover, trees.canopyHeight, trees.list, trees.stands,
                                    ground.imagery, ground.clumps}) {
        if (!file.empty()) return file;
    }
    return grassMap;
}

bool DataFlags::nameData() const {
    return !species.empty() ||
           !(firstFile() + legend + size + waterLevel + location + surface + region).empty() ||
           ground.describeDem() || !(coverMax + canopyNodata + roads + rivers).empty();
}

void DataFlags::check() const {
    if (landCover.empty() != legend.empty()) {
        throw InputError(
            fmt::format("--landcover and --legend go together; a legend is a file, or one of: {}",
                        fmt::join(builtInLegendNames(), ", ")));
    }
    if (!landCover.empty()) RasterSummary{RasterFile(landCover, kClassRange)};
    if (!legend.empty()) loadLegend(legend);
    if (!grassMap.empty()) readGrassPicture(grassMap);
    for (const std::string& source : species) {
        const Species loaded = loadSpecies(source);
        if (!trees.nameFiles()) expectTallEnoughForWoods(loaded, source);
    }
}

}  // namespace verdure
