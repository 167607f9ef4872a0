#include "render/drafting/data_flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/core/error.hpp"
#include "render/scene/land/grass_map.hpp"
#include "render/scene/land/legend.hpp"

namespace verdure {

std::string DataFlags::firstFile() const {
    for (const std::string& file : {dem, cover, landCover, trees.canopyHeight, trees.list, trees.stands,
                                    ground.imagery, ground.clumps}) {
        if (!file.empty()) return file;
    }
    return grassMap;
}

bool DataFlags::nameData() const {
    return !species.empty() || !(firstFile() + legend + size + waterLevel + location + surface).empty() ||
           ground.describeDem();
}

void DataFlags::check() const {
    if (landCover.empty() != legend.empty()) {
        throw InputError(
            fmt::format("--landcover and --legend go together; a legend is a file, or one of: {}",
                        fmt::join(builtInLegendNames(), ", ")));
    }
    if (!cover.empty()) RasterSurvey{RasterFile(cover, kCoverRange)};
    if (!landCover.empty()) RasterSurvey{RasterFile(landCover, kClassRange)};
    if (!legend.empty()) loadLegend(legend);
    if (!grassMap.empty()) readGrassPicture(grassMap);
    for (const std::string& source : species) loadSpecies(source);
}

}  // namespace verdure
