// Map tiles make one map, across borders and zooms.
#include "render/view/tile_view.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/planet_folder.hpp"
#include "tests/support/studio.hpp"

namespace verdure::test {
namespace {

std::shared_ptr<const Scene> woodedHills() {
    return sceneOf(R"("elevation": {"noise": {"high_m": 300}}, "size_m": 20000,
                      "forest": {"cover": {"fraction": 0.5}, "species": ["spruce"]})");
}

/// Drawn alone, so that each of its borders is one between renders.
Image tileOf(Studio& studio, const Scene& scene, const Tile& tile, std::string_view query) {
    return studio.frame(scene, resolveTileView(scene, {tile}, requestOf(query))).image;
}

/// The difference across the border of two tiles, over that between their other neighbouring columns.
double borderRatio(const Image& west, const Image& east) {
    const auto column = [](const Image& tile, int x) { return cropped(tile, {x, 0}, {1, kTilePixels}); };
    double inside = 0;
    for (int x = 0; x < 8; ++x) inside += meanDifference(column(east, x), column(east, x + 1)) / 8;
    REQUIRE(inside > 0.5);
    return meanDifference(column(west, kTilePixels - 1), column(east, 0)) / inside;
}

}  // namespace

TEST_CASE("Under a low sun, a tile's border differs no more than its other columns") {
    const auto scene = woodedHills();
    Studio studio;
    for (const int zoom : {13, 17, 19}) {
        CAPTURE(zoom);
        const ivec2 east(1 << (zoom - 1), std::ldexp(47150, zoom - 17));
        CHECK(borderRatio(tileOf(studio, *scene, {zoom, east - ivec2(1, 0)}, "sun=90,10"),
                          tileOf(studio, *scene, {zoom, east}, "sun=90,10")) < 1.3);
    }
}

TEST_CASE("A planet's map runs on over a face's edge and the date line") {
    const PlanetFolder folder;
    const auto scene = folder.allOf(kIgbpNeedleleaf);
    Studio studio;
    constexpr int kZoom = 16;
    constexpr int kColumns = 1 << kZoom;
    for (const int east : {kColumns * 5 / 8, 0}) {
        CAPTURE(east);
        CHECK(borderRatio(
                  tileOf(studio, *scene, {kZoom, {(east + kColumns - 1) % kColumns, 26000}}, "sun=90,20"),
                  tileOf(studio, *scene, {kZoom, {east, 26000}}, "sun=90,20")) < 1.3);
    }
}

TEST_CASE("A planet's map is opaque, from pole to pole") {
    const PlanetFolder folder;
    const auto scene = folder.allOf(kIgbpBarren);
    Studio studio;
    const Image world = tileOf(studio, *scene, {}, "quality=draft");
    CHECK(pixelsWhere(world, [&](int x, int y) { return world.at(x, y).a < 255; }).empty());
}

TEST_CASE("A tile has the brightness of its four children") {
    const auto scene = woodedHills();
    Studio studio;
    for (int zoom = 12; zoom < 20; ++zoom) {
        CAPTURE(zoom);
        const ivec2 index(1 << (zoom - 1), std::ldexp(47150, zoom - 17));
        const View children = resolveTileView(*scene, {{zoom + 1, 2 * index}, 2}, {});
        CHECK(meanBrightness(tileOf(studio, *scene, {zoom, index}, "")) ==
              Approx(meanBrightness(studio.frame(*scene, children).image)).epsilon(0.05));
    }
}

}  // namespace verdure::test
