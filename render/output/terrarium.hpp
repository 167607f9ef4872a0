#pragma once

#include "render/view/tile_view.hpp"

namespace verdure {

/// The ground's height at the centre of each of a tile's pixels, in Mapzen's Terrarium encoding: the metres
/// are red × 256 + green + blue / 256 - 32768. Beyond the data it has the land that pictures show there.
Image terrariumTile(const Scene& scene, const Tile& tile);

}  // namespace verdure
