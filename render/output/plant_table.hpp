// The table of plants: its columns, and its rows for a box. See docs/api.md.
#pragma once

#include <functional>

#include "render/geo/point_file.hpp"
#include "render/output/json_text.hpp"
#include "render/plants/plant.hpp"
#include "render/request/queries.hpp"
#include "render/scene/coordinates.hpp"

namespace verdure {

struct PlantRow {
    dvec2 ground;                    ///< Of its foot.
    dvec2 position;                  ///< The same in the caller's CRS.
    std::vector<FieldValue> values;  ///< For each of `plantColumns`.
};

const std::vector<FieldDefinition>& plantColumns();
/// How many decimals of a column's numbers mean something.
int decimalsOf(size_t column, const Crs& crs);

/// A plant's table fields, as a JSON object.
OrderedJson plantFields(const Scene& scene, const Coordinates& coordinates, const Plant& plant);
OrderedJson plantFields(const PlantRow& row);

/// Visits the query's trees and shrubs. Throws InputError, blaming `bbox`, for more than `maxRows`.
void forEachPlantRow(const Scene& scene, const PlantQuery& query, size_t maxRows,
                     const std::function<void(const PlantRow&)>& visit);

}  // namespace verdure
