// The table of plants: its columns, and its rows for a box. See docs/api.md.
#pragma once

#include <functional>

#include "render/geo/vector/point_file.hpp"
#include "render/output/codec/json_text.hpp"
#include "render/plants/plant.hpp"
#include "render/request/queries.hpp"
#include "render/scene/coordinates.hpp"

namespace verdure {

struct PlantRow {
    dvec2 ground;                    ///< Of its foot.
    dvec2 position;                  ///< The same in the caller's CRS.
    std::vector<FieldValue> values;  ///< For each of its table's columns.
    const Plant* plant = nullptr;    ///< Only while `forEachPlantRow` visits the row.
};

/// Of plants or of clumps, for the writers of files.
struct PointTable {
    using Visit = std::function<void(const PlantRow&)>;

    std::string name;
    Crs crs;
    std::vector<FieldDefinition> columns;
    std::vector<int> decimals;  ///< By column.
    std::function<void(const Visit&)> forEachRow;
};

/// Empty for a CRS that has none.
std::string authorityCodeOf(const Crs& crs);
/// A box of the ground space round the part of a query's box that is on the scene.
std::vector<Box2> groundUnder(const Scene& scene, const PlantQuery& query);

const std::vector<FieldDefinition>& plantColumns();
/// How many decimals of a column's numbers mean something.
int decimalsOf(size_t column, const Crs& crs);

/// A plant's table fields, as a JSON object.
OrderedJson plantFields(const Scene& scene, const Coordinates& coordinates, const Plant& plant);
OrderedJson plantFields(const PlantRow& row, std::span<const FieldDefinition> columns = plantColumns());

/// Visits the query's trees and shrubs. Throws InputError, blaming `bbox`, for more than `maxRows`.
void forEachPlantRow(const Scene& scene, const PlantQuery& query, size_t maxRows,
                     const std::function<void(const PlantRow&)>& visit);
/// The same rows. The scene must outlive it.
PointTable plantTable(const Scene& scene, const PlantQuery& query, size_t maxRows);

}  // namespace verdure
