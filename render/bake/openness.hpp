#pragma once

#include "render/bake/view_raster.hpp"

namespace verdure {

/// For each vertex of each part: how open its own plant leaves it to a direction d of the upper sky,
/// as the least-squares fit dot(xyz, d - (0, 0, ½)) + w. So no light is baked in, and far trees catch a low
/// sun.
using Openness = std::vector<std::vector<vec4>>;

Openness measureOpenness(const PlantModel& model, const ViewLayout& layout,
                         const std::vector<Hits>& hitsByView);

}  // namespace verdure
