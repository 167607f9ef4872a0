#include "server/tiles/tile_area.hpp"

#include <set>

#include "tests/support/catch.hpp"

namespace verdure::tiles {
namespace {

using Addresses = std::multiset<std::pair<int, int>>;

Addresses addressesIn(const TileArea& area, int zoom, int scale = 1) {
    Addresses all;
    for (const TileGroup& group : area.groups(zoom, scale)) {
        for (const Tile& tile : group.tiles) {
            CHECK(Metatile::holding(tile).first.index == group.metatile.first.index);
            all.emplace(tile.index.x, tile.index.y);
        }
    }
    CHECK(all.size() == area.tileCount(zoom));
    return all;
}

}  // namespace

TEST_CASE("The world has four times as many tiles at each zoom") {
    const TileArea world({{-180, -90}, {180, 90}});
    CHECK(addressesIn(world, 0) == Addresses{{0, 0}});
    CHECK(addressesIn(world, 3, 2).size() == 64);
    CHECK(world.groups(3, 1).size() == 4);
    CHECK(world.tileCount(kMaxTileZoom) == size_t{1} << 44);
}

TEST_CASE("A box that ends on tiles' borders takes none of their neighbours") {
    CHECK(addressesIn(TileArea({{0, 0}, {90, 66.51326044311186}}), 2) == Addresses{{2, 1}});
}

TEST_CASE("An area across the date line has tiles at both ends of the map, each once") {
    const double west = GENERATE(170, -190, 530);
    const TileArea area({{west, -20}, {west + 15, -15}});
    CHECK(addressesIn(area, 0) == Addresses{{0, 0}});
    CHECK(addressesIn(area, 2) == Addresses{{0, 2}, {3, 2}});
    CHECK(area.groups(2, 1).size() == 1);
    CHECK(addressesIn(area, 6) == Addresses{{0, 34}, {0, 35}, {62, 34}, {62, 35}, {63, 34}, {63, 35}});
    CHECK(area.bounds().size() == dvec2(360, 5));
    CHECK(area.centre() == dvec2(175, -17.5));
}

TEST_CASE("Areas are clipped to each other, however they count their longitudes") {
    const TileArea islands({{170, -20}, {190, -15}});
    const Box2 east = islands.clippedTo(TileArea({{-175, -90}, {0, -17}})).bounds();
    CHECK(east.min == dvec2(-175, -20));
    CHECK(east.max == dvec2(-170, -17));
    CHECK(islands.clippedTo(TileArea({{-170, -20}, {170, -15}})).empty());
    CHECK(TileArea({{0, 86}, {10, 89}}).empty());
    CHECK(TileArea(Box2{}).empty());
}

}  // namespace verdure::tiles
