// The forest floor: ferns, shrubs, saplings, logs and stones, by the light that reaches it.
#pragma once

#include <optional>

#include "render/core/hash.hpp"
#include "render/plants/plant.hpp"
#include "render/plants/stand_model.hpp"
#include "render/terrain/land_field.hpp"

namespace verdure {

struct FloorSite {
    dvec2 point;
    Stand stand;
    Land land;
    float slope;
    float wholeCover;        ///< That of `stand`, and that of listed trees.
    float squareMetres = 1;  ///< In a square unit of the ground space.
};

/// What stands on one point of a full pattern, if anything: its species, variant and size.
std::optional<Plant> undergrowthAt(const Scene& scene, const StandModel& stands, const FloorSite& site,
                                   Random& random);

}  // namespace verdure
