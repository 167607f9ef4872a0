// Web Mercator XYZ tiles.
#pragma once

#include "render/scene/scene.hpp"
#include "render/view/view.hpp"

namespace verdure {

constexpr int kTilePixels = 256;
constexpr int kMaxTileZoom = 22;

struct Tile {
    int zoom = 0;
    ivec2 index{0};  ///< From the north-west corner of the world.
    int scale = 1;   ///< 2 for @2x.

    int sidePixels() const { return kTilePixels * scale; }
};

/// From the parts of an address: "14", "3037" and "5822" or "5822@2x". Empty if there is no such tile.
std::optional<Tile> parseTile(std::string_view zoom, std::string_view column, std::string_view row);

/// The view of a tile; empty if none of the scene's data lie in it.
/// Throws InputError if the request sets a camera, a lens or a size.
std::optional<View> resolveTileView(const Scene& scene, const Tile& tile, const Request& request);

}  // namespace verdure
