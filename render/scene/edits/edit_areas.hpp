// Where an edit applies: its circle or its GeoJSON, in ground space.
#pragma once

#include "render/core/error.hpp"
#include "render/core/json_reader.hpp"
#include "render/scene/coordinates.hpp"
#include "render/scene/edits/edit.hpp"

namespace verdure {

/// Gives an error that knows only its own cause the place in the JSON that led to it.
template <typename Work>
auto blaming(const JsonReader& value, Work work) {
    try {
        return work();
    } catch (const InputError& error) {
        value.fail(error.what());
    }
}

/// A GeoJSON Polygon or MultiPolygon, as one area for each face of a planet that it touches.
std::vector<Area> readPolygons(const JsonReader& geometry, const Scene& scene,
                               const Coordinates& coordinates);
/// A GeoJSON LineString or MultiLineString, less whatever lies far outside the scene.
std::vector<std::vector<dvec2>> readLines(const JsonReader& geometry, const Scene& scene,
                                          const Coordinates& coordinates);

/// One for a local scene, and for a planet one for each face that it touches.
std::vector<Area> readAreas(const JsonReader& json, EditOp op, const Scene& scene,
                            const Coordinates& coordinates);

}  // namespace verdure
