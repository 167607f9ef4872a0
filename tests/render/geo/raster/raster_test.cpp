#include "render/core/files.hpp"
#include "render/geo/flat_space.hpp"
#include "render/output/codec/picture.hpp"
#include "render/scene/scene.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/geotiff.hpp"
#include "tests/support/no_room.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure {

TEST_CASE("Coarse cells are the means of the valid cells under them") {
    const test::TemporaryFolder folder;
    writeFileWhole(folder / "dem.asc",
                   "ncols 4\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\nNODATA_value 77\n"
                   "10 20 77 -9999\n30 77 77 32767\n");
    const RasterFile file(folder / "dem.asc", kElevationRange);
    const Grid<float> cells = file.read(1, {-1, 0}, {3, 1});
    CHECK(std::isnan(cells.at(0, 0)));
    CHECK(cells.at(1, 0) == 20);
    CHECK(std::isnan(cells.at(2, 0)));
    CHECK(file.bounds().max == dvec2(40, 20));
    CHECK_FALSE(file.crs());
}

TEST_CASE("A band's own scale, offset and unit are applied") {
    const test::TemporaryFolder folder;
    test::writeGeoTiff(folder / "dem.tif", {}, [](dvec2) { return 20'000; });
    writeFileWhole(folder / "dem.tif.aux.xml", R"(<PAMDataset><PAMRasterBand band="1">
        <UnitType>ft</UnitType><Offset>100</Offset><Scale>0.5</Scale></PAMRasterBand></PAMDataset>)");
    CHECK(RasterSummary(RasterFile(folder / "dem.tif", kElevationRange)).mean == Approx(3078.48));
}

TEST_CASE("A survey tells enclosed voids from those at the edge") {
    const test::TemporaryFolder folder;
    const test::RasterGrid grid{.southWest = {0, 0}, .cellSize = 1, .cells = {100, 100}, .nodata = -1};
    test::writeGeoTiff(folder / "dem.tif", grid, [](dvec2 at) {
        return at.x < 20 || glm::distance(at, dvec2(60, 50)) < 5 ? -1 : (at.y < 50 ? 100 : 300);
    });
    const RasterSummary survey{RasterFile(folder / "dem.tif", kElevationRange)};
    CHECK(survey.low == 100);
    CHECK(survey.high == 300);
    CHECK(survey.deviation == Approx(100));
    CHECK(survey.voidShare == Approx(0.208).margin(0.002));
    CHECK(survey.cellsOutside({10, 50}) == Approx(10).margin(0.5));
    CHECK(survey.cellsOutside({60, 50}) == Approx(-40).margin(0.5));
    CHECK(survey.cellsOutside({130, 50}) == Approx(30).margin(0.5));
}

TEST_CASE("Samples do not depend on the cache or on the rest of their batch") {
    const test::TemporaryFolder folder;
    const test::RasterGrid grid{.cells = {200, 150}, .nodata = 0};
    test::writeGeoTiff(folder / "dem.tif", grid,
                       [](dvec2 at) { return std::max(0.0, 300 + 400 * std::sin(at.x / 300 + at.y / 170)); });
    const Crs crs = Crs::fromCode(grid.crs).value();
    const FlatSpace ground(CrsTransform(crs, Crs::lonLat())(grid.bounds().centre()));
    const auto open = [&] {
        return GroundRaster(std::make_unique<RasterFile>(folder / "dem.tif", kElevationRange), crs, dvec2(0),
                            ground);
    };
    const std::vector<dvec2> points{{-2900, 2000}, {0, 0}, {17, -1300}, {3300, 800}};
    const std::vector<float> together = open().smooth(points, 0);
    const test::NoRoomToCache noRoom;
    const GroundRaster cramped = open();
    for (const size_t index : {3, 1, 0, 2})
        CHECK(cramped.smooth({&points[index], 1}, 0)[0] == together[index]);
    CHECK(cramped.cellMetres() == Approx(30).margin(0.02));
}

TEST_CASE("A raster that is missing, cut short, in colour or all nodata is refused by name") {
    const test::TemporaryFolder folder;
    const auto survey = [&](const char* name) { RasterSummary{RasterFile(folder / name, kElevationRange)}; };
    test::writeGeoTiff(folder / "void.tif", {.nodata = 5}, [](dvec2) { return 5; });
    test::writeGeoTiff(folder / "cut.tif", {}, [](dvec2) { return 5; });
    std::filesystem::resize_file(folder / "cut.tif", 9000);
    writeFileWhole(folder / "words.tif", "no picture");
    writeFileWhole(folder / "photo.png", encodePng(Image({4, 4}, u8vec4(255))));
    CHECK_THROWS_WITH(survey("photo.png"), mentions("photo.png: it is a colour picture"));
    CHECK_THROWS_WITH(survey("absent.tif"), mentions("absent.tif: cannot open"));
    CHECK_THROWS_WITH(survey("words.tif"), mentions("words.tif: cannot open"));
    CHECK_THROWS_WITH(survey("cut.tif"), mentions("cut.tif: cannot"));
    CHECK_THROWS_WITH(survey("void.tif"), mentions("void.tif: every cell is nodata"));
}

TEST_CASE("A raster that is written over is not read again, whether or not the new file is whole") {
    const test::TemporaryFolder folder;
    const auto path = folder / "dem.tif";
    test::writeGeoTiff(path, {}, [](dvec2) { return 100; });
    const RasterFile file(path, {0, 9000});
    CHECK(file.read(0, {0, 0}, {2, 2}).at(0, 0) == 100);
    if (GENERATE(false, true))
        std::filesystem::resize_file(path, 300);
    else
        test::writeGeoTiff(path, {.cells = {65, 64}}, [](dvec2) { return 200; });
    CHECK_THROWS_AS(file.read(0, {50, 50}, {2, 2}), ChangedFileError);
}

}  // namespace verdure
