// Which Web Mercator tiles lie over a part of the Earth.
#pragma once

#include "render/view/tile_view.hpp"

namespace verdure::tiles {

/// Why the area of a whole scene is empty.
constexpr const char* kBeyondMercator =
    "the scene has no tiles: it lies nearer a pole than Web Mercator reaches, 85.05 degrees";

/// Both ends belong to it.
struct Interval {
    int first = 0;
    int last = 0;

    size_t size() const { return last - first + 1; }
};

/// The tiles of one metatile that lie over an area.
struct TileGroup {
    Metatile metatile;
    std::vector<Tile> tiles;
};

/// A box of longitude and latitude, which may cross the date line, within what Web Mercator shows.
class TileArea {
public:
    /// Longitudes may count past 180 in either direction: 170 to 190 is a box across the date line.
    explicit TileArea(const Box2& lonLat);

    TileArea clippedTo(const TileArea& other) const;
    bool empty() const { return boxes_.empty(); }

    /// Within -180 and 180, as TileJSON, WMTS and MBTiles demand: all longitudes, if it crosses the date
    /// line.
    Box2 bounds() const;
    /// A point inside it.
    dvec2 centre() const;
    /// The highest zoom at which it fits in two tiles each way.
    int fittingZoom() const;

    size_t tileCount(int zoom) const;
    /// Each tile once, by rows of metatiles from the north.
    std::vector<TileGroup> groups(int zoom, int scale) const;

private:
    TileArea() = default;
    Interval rows(int zoom) const;
    /// From west to east, with no overlap.
    std::vector<Interval> columns(int zoom) const;

    std::vector<Box2> boxes_;  ///< From west to east, within -180 and 180, and all of the same latitudes.
};

}  // namespace verdure::tiles
