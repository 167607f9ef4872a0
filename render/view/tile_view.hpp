// Web Mercator XYZ tiles.
#pragma once

#include "render/core/image.hpp"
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

/// Tiles are drawn in squares that lie on a fixed grid, so a tile's bytes never depend on what was asked
/// before it. A square is 4 x 4 tiles, or a quarter of such a block at @2x.
struct Metatile {
    Tile first;  ///< Its north-west tile.
    int tilesAcross = 1;

    static Metatile holding(const Tile& tile);

    std::vector<Tile> tiles() const;
    /// One tile's pixels out of the metatile's picture.
    Image cut(const Image& picture, const Tile& tile) const;
};

/// Of a square of tiles that starts with this one, in EPSG:3857.
Box2 mercatorBounds(const Tile& tile, int tilesAcross = 1);

/// From the parts of an address: "14", "3037" and "5822" or "5822@2x". Empty if there is no such tile.
std::optional<Tile> parseTile(std::string_view zoom, std::string_view column, std::string_view row);

/// False if the tile is sure to be transparent, and so needs no render.
bool holdsData(const Scene& scene, const Tile& tile);

/// Throws InputError if the request sets a camera, a lens or a size, or asks for labels.
void checkTileRequest(const Request& request);

/// Throws what checkTileRequest does.
View resolveTileView(const Scene& scene, const Metatile& metatile, const Request& request);

}  // namespace verdure
