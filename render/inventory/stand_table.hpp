#pragma once

#include "render/geo/polygon_index.hpp"
#include "render/inventory/report.hpp"
#include "render/inventory/settings.hpp"
#include "render/inventory/tree_records.hpp"

namespace verdure {

constexpr size_t kMaxStands = 500'000;

struct StandRecord {
    Polygon outline;
    std::string mix;         ///< As written.
    float heightMetres = 0;  ///< 0 where the file does not say.
    std::optional<float> perHectare;
};

struct StandRecords {
    std::vector<StandRecord> stands;
    Georeference place;
};

StandRecords readStandTable(const TableLayer& layer, InventoryReport& report);

struct NamedShare {
    std::string name;
    double share;
};

/// Reads "spruce 60, pine 40", "60% DF 40% WH" or "oak/beech". Empty unless all names, or none, have a share.
std::vector<NamedShare> parseMix(std::string_view text);

}  // namespace verdure
