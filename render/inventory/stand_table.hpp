#pragma once

#include "render/geo/polygon_index.hpp"
#include "render/inventory/report.hpp"
#include "render/inventory/settings.hpp"
#include "render/inventory/tree_records.hpp"

namespace verdure {

constexpr size_t kMaxStands = 500'000;

struct NamedShare {
    std::string name;
    double share;
};

struct StandRecord {
    Polygon outline;
    std::string mix;                ///< As written, if one cell holds it.
    std::vector<NamedShare> parts;  ///< The mix, if numbered columns hold it.
    float heightMetres = 0;         ///< 0 where the file does not say.
    std::optional<float> perHectare;
    std::optional<float> cover;        ///< The share of the ground that is under crowns.
    std::array<std::string, 2> names;  ///< From the columns that have the roles `stand` and `id`.
};

struct StandRecords {
    std::vector<StandRecord> stands;
    Georeference place;
    TableLayer reading;  ///< The layer, with all that reading it decided.
};

StandRecords readStandTable(const TableLayer& layer, InventoryReport& report);

/// Reads "spruce 60, pine 40", "60% DF 40% WH" or "oak/beech". Empty unless all names, or none, have a share.
std::vector<NamedShare> parseMix(std::string_view text);

}  // namespace verdure
