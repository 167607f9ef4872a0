#pragma once

#include "render/species/plant_model.hpp"

namespace verdure {

/// For each vertex, the unit direction of +u across its normal; w is 1 if +v lies along normal × that, else
/// -1.
std::vector<vec4> tangentsOf(const PlantPart& part);

}  // namespace verdure
