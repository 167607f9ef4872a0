// Packs the fields of the land into a terrain tile's images. TerrainTile says what each image holds.
#pragma once

#include "render/terrain/land_layer.hpp"

namespace verdure {

/// Fills `soft`, `hard`, `meadow` and `landUse`, which the layers may then paint over.
void paintGround(const Scene& scene, const TileInTheMaking& draft);

/// Fills `surface` and `stand`, once the layers have finished with the stands.
void paintShapeAndStands(const Scene& scene, const TileInTheMaking& draft);

}  // namespace verdure
