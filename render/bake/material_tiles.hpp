// A model's close textures are cut into tiles of the usual size, and the device stores each tile as it does
// any other material. So they need no texture arrays of their own, and no other plant takes more memory for
// them.
#pragma once

#include "render/species/plant_model.hpp"

namespace verdure {

/// Tile 0 is a whole material at the usual size. Tiles 1 to 4 are its first close level, row by row, and
/// tiles 5 to 20 its second.
constexpr int tileCountOf(int closeLevels) {
    return ((4 << (2 * closeLevels)) - 1) / 3;
}

int closeLevelOfTile(int tile);

/// `whole` is the material at that tile's level.
PlantMaterial cutTile(const PlantMaterial& whole, int tile);

}  // namespace verdure
