// An inventory's files as read, before the scene has a place.
#pragma once

#include "render/geo/raster/raster_file.hpp"
#include "render/inventory/stand_table.hpp"
#include "render/scene/scene_file.hpp"

namespace verdure {

struct InventoryFiles {
    std::optional<Crs> statedCrs;  ///< Files that carry no CRS are in this one.
    std::optional<TreeRecords> trees;
    std::optional<StandRecords> stands;
    std::unique_ptr<RasterFile> canopy;
    InventoryReport treeReport, standReport;
};

/// Gives a file the stated CRS, if it has none of its own that can be right.
void settleCrs(Georeference& place, const std::optional<Crs>& stated);

InventoryFiles readInventoryFiles(const SceneFile& file, const std::optional<Crs>& statedCrs);

}  // namespace verdure
