// A model's textures, at more than the usual size. Each close level has twice the side of the one before.
#pragma once

#include "render/species/plant_model.hpp"

namespace verdure {

constexpr int kMostCloseLevels = 2;

/// How many close levels it takes to hold all of a texture's detail.
int closeLevelsFor(int sideTexels);

/// How many a material has. A generated one has none.
int closeLevelsOf(const Species& species, int material);

/// Its maps are `kMaterialTexels << level` square.
PlantMaterial buildCloseMaterial(const Species& species, int material, int level);

}  // namespace verdure
