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

/// One for a region, and for a planet one for each face that it touches.
std::vector<Area> readAreas(const JsonReader& json, EditOp op, const Scene& scene,
                            const Coordinates& coordinates);

}  // namespace verdure
