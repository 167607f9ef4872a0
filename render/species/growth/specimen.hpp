#pragma once

#include "render/species/growth/skeleton.hpp"

namespace verdure {

/// What one variant grows from: its species' recipe, changed by its age and by what has befallen it.
struct Specimen {
    PlantRecipe recipe;
    Form form;
};

Specimen specimenOf(const Species& species, int variant, Random& random);

}  // namespace verdure
