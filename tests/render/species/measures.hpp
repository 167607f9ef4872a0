// Measurements of a finished model that owe nothing to the generator's own estimates.
#pragma once

#include <vector>

#include "render/species/plant_model.hpp"

namespace verdure::test {

size_t triangleCount(const PlantModel& model, int level);

Box3 boundsOf(const PlantModel& model);

/// The area that a level hides through its masks, seen along an axis (2 is from above).
double silhouetteSquareMetres(const PlantModel& model, const std::vector<PlantMaterial>& materials, int level,
                              int axis);

/// Every number is finite and in its range, every index has a vertex, and every part has a material.
bool isWellFormed(const PlantModel& model, size_t materials);

u8vec4 texelAt(const Image& texture, vec2 uv);

}  // namespace verdure::test
