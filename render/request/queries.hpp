// Questions about a scene that need no picture. An empty `crs` is the scene's.
#pragma once

#include "render/request/values.hpp"

namespace verdure {

struct PlantQuery {
    std::optional<Box2> bbox;  ///< By default, the whole scene.
    std::string crs;
    std::optional<uint32_t> seed;
    std::optional<int> year;
};

/// Takes `bbox`, `crs`, `seed` and `year`.
PlantQuery parsePlantQuery(const Arguments& arguments);

struct PointQuery {
    dvec2 at;
    std::string crs;
    std::optional<int> year;
};

/// Takes `at`, `crs` and `year`.
PointQuery parsePointQuery(const Arguments& arguments);

}  // namespace verdure
