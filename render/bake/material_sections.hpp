// A model's close textures are cut into sections of the usual size, and the device stores each section as it
// does any other material. So they need no texture arrays of their own, and no other plant takes more memory
// for them.
#pragma once

#include "render/species/plant_model.hpp"

namespace verdure {

/// Section 0 is a whole material at the usual size. Sections 1 to 4 are its first close level, row by row,
/// and sections 5 to 20 its second.
constexpr int sectionCountOf(int closeLevels) {
    return ((4 << (2 * closeLevels)) - 1) / 3;
}

int closeLevelOfSection(int section);

/// `whole` is the material at that section's level.
PlantMaterial cutSection(const PlantMaterial& whole, int section);

}  // namespace verdure
