// A table of clumps, from its rows to a scene's ClumpList. See docs/export.md.
#pragma once

#include "render/grass/clump_list.hpp"
#include "render/inventory/report.hpp"
#include "render/inventory/tree_records.hpp"
#include "render/scene/scene.hpp"
#include "render/scene/scene_place.hpp"

namespace verdure {

struct ClumpRecords {
    std::vector<std::vector<ListedClump>> layers;  ///< Still in the file's coordinates.
    Georeference place;
    InventoryReport report;
};

/// Empty if the scene names no such table. `statedCrs` is for one that carries none.
std::optional<ClumpRecords> readClumpFile(const SceneFile& file, const std::optional<Crs>& statedCrs);

/// For a scene with no other layer. Empty if the scene has land of its own making that they can stand on.
std::optional<ScenePlace> placeOfClumps(const SceneFile& file, const ClumpRecords& records);

/// Throws InputError if none stands on the scene.
std::shared_ptr<const ClumpList> placeClumps(const Scene& scene, ClumpRecords records, dvec2 sceneShift);

}  // namespace verdure
