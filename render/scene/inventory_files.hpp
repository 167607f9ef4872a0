// An inventory's files as read, before the scene has a place.
#pragma once

#include "render/geo/raster_file.hpp"
#include "render/inventory/stand_table.hpp"
#include "render/scene/scene_file.hpp"

namespace verdure {

struct InventoryFiles {
    std::optional<Crs> statedCrs;  ///< For those that carry none.
    std::optional<TreeRecords> trees;
    std::optional<StandRecords> stands;
    std::unique_ptr<RasterFile> canopy;
    InventoryReport treeReport, standReport;
};

InventoryFiles readInventoryFiles(const SceneFile& file, const std::optional<Crs>& statedCrs);

}  // namespace verdure
