// glTF is meant to be in metres and OBJ has no unit, but many tools export centimetres or millimetres.
#pragma once

#include <string>

#include "render/species/species.hpp"

namespace verdure {

/// The height in metres of a model that is so many of its own units tall. Throws InputError if no usual unit
/// makes it a plant.
float likelyHeightMetres(float heightUnits);

/// Says which unit a species' model was taken to be in, and how to change that. Empty if it was the metre.
std::string rescalingOf(const Species& species);

}  // namespace verdure
