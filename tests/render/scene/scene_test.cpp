#include "render/core/text.hpp"
#include "render/scene/coordinates.hpp"
#include "render/scene/loading/scene_source.hpp"
#include "render/view/resolve.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/geotiff.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure {

using test::sceneOf;

TEST_CASE("A scene file's keys reach the scene") {
    const auto scene = sceneOf(R"(
        "seed": 9, "location": [147, -42], "size_m": 500, "attribution": "Survey", "scenery": false,
        "forest": {"cover": {"fraction": 0.4}, "species": ["oak", {"name": "pine", "share": 3}],
                   "dead_share": 0, "tree_line_m": 1200},
        "plants": [{"species": "pine", "at": [3, 4], "height_m": 12}, {"species": "spruce", "at": [0, 0]}],
        "defaults": {"wind_speed": 4}, "views": {"near": {"eye": [1, 2]}}, "default_view": "near")");
    const SceneFile& file = scene->file;
    CHECK(file.seed == 9);
    CHECK(std::get<EvenCover>(file.forest.cover).fraction == 0.4);
    CHECK(file.forest.species[1].share == 3);
    CHECK(file.forest.treeLineMetres == 1200);
    CHECK(file.plants[0].heightMetres == 12);
    CHECK(file.defaults.windMetresPerSecond == 4);
    CHECK(file.views.at(file.defaultView).eye->at == dvec2(1, 2));
    CHECK(scene->placedSpecies == std::vector<size_t>{1, 2});
    CHECK(scene->species[2].name == "spruce");
    CHECK(scene->bounds.max == dvec2(250));
    CHECK(scene->boundsLonLat.contains({147, -42}));
}

TEST_CASE("A fault in a scene names the file and the key") {
    const auto [members, message] = GENERATE(table<std::string, std::string>({
        {R"("elevaton": {})", "'elevaton': unknown key; did you mean 'elevation'?"},
        {R"("elevation": {"file": "absent.tif"})", "'elevation.file': absent.tif: cannot open"},
        {R"("elevation": {"level_m": 1, "noise": {}})", "'elevation': give exactly one of"},
        {R"("elevation": {"noise": {"low_m": 900}})", "'elevation.noise': high_m, 300, is below"},
        {R"("forest": {"species": []})", "'forest.species': "},
        {R"("forest": {"cover": {"fraction": 60}, "species": ["oak"]})", "'forest.cover.fraction': expected"},
        {R"("forest": {"cover": {"fraction": 1}, "species": ["oak", "oka"]})", "'forest.species[1]': "},
        {R"("plants": [{"species": "oak", "at": [1]}])", "'plants[0].at': expected 2 items"},
        {R"("plants": [{"species": "oak", "at": [1e6, 0]}])", "'plants[0]': at: 1000000,0 is far outside"},
        {R"("plants": [{"species": "oak", "at": [0, 0], "variant": 200}])", "'plants[0]': variant: oak has"},
        {R"("location": [45, 120])", "'location[1]': expected a number from -90 to 90"},
        {R"("crs": "UTM")", "'crs': 'UTM' is no known CRS"},
        {R"("defaults": {"eye": [0, 0]})", "'defaults': eye: a camera belongs under 'views'"},
        {R"("views": {"a": {"pitch": 100}})", "'views.a': pitch: expected"},
        {R"("views": {"far": {"eye": [1e7, 0]}})", "'views.far': eye: "},
        {R"("views": {"shore": {}}, "default_view": "shor")", "'default_view': no view is named 'shor'"},
    }));
    CHECK_THROWS_WITH(checkSavedViews(*sceneOf(members)), mentions("test.json: key " + message));
}

TEST_CASE("Every built-in scene opens, and its views can be taken") {
    REQUIRE(isAmong("valley", builtInSceneNames()));
    for (const std::string& name : builtInSceneNames()) CHECK_NOTHROW(checkSavedViews(*openSceneNamed(name)));
}

TEST_CASE("A scene takes its place from its rasters") {
    const test::TemporaryFolder folder;
    const auto write = [&](const char* name, const test::RasterGrid& grid) {
        test::writeGeoTiff(folder / name, grid, [](dvec2) { return 50; });
    };
    write("dem.tif", {});
    const std::string dem = R"("elevation": {"file": "dem.tif"})";
    const std::string layers = dem + R"(, "forest": {"cover": {"file": "cover.tif"}, "species": ["oak"]})";

    SECTION("with each layer in a CRS of its own") {
        write("cover.tif", {.crs = "EPSG:4326", .southWest = {-111.02, 46.03}, .cellSize = 0.001});
        const auto scene = sceneOf(layers, folder.path());
        CHECK(scene->crs.name() == "EPSG:32612");
        CHECK(scene->bounds.min == dvec2(500'000, 5'100'000));
        CHECK(scene->cover->linear(std::array{dvec2(0)}, 0)[0].value == 50);
    }
    SECTION("and refuses layers that lie apart") {
        write("cover.tif", {.crs = "EPSG:32613"});
        CHECK_THROWS_WITH(sceneOf(layers, folder.path()), mentions("cover.tif does not overlap"));
    }
    SECTION("and refuses the whole Earth") {
        write("dem.tif", {.crs = "EPSG:4326", .southWest = {-180, -90}, .cellSize = 5, .cells = {72, 36}});
        CHECK_THROWS_WITH(sceneOf(dem, folder.path()), mentions("dem.tif: it is over 4000 km across"));
    }
    SECTION("or from its own crs, if they carry none") {
        write("dem.tif", {.crs = "", .southWest = {10, 46}, .cellSize = 0.001});
        CHECK_THROWS_WITH(sceneOf(dem, folder.path()), mentions("its cells look like degrees"));
        CHECK(sceneOf(dem + R"(, "crs": "EPSG:4326")", folder.path())->boundsLonLat.contains({10.03, 46.03}));
    }
    SECTION("and a new revision from new data") {
        const uint64_t before = sceneOf(dem, folder.path())->revision;
        CHECK(sceneOf(dem, folder.path())->revision == before);
        std::filesystem::last_write_time(folder / "dem.tif", {});
        CHECK(sceneOf(dem, folder.path())->revision == before);
        test::writeGeoTiff(folder / "dem.tif", {}, [](dvec2) { return 51; });
        CHECK(sceneOf(dem, folder.path())->revision != before);
    }
}

TEST_CASE("A position far outside says where the scene is, and what may have been meant") {
    const auto scene = sceneOf(R"("location": [-113, 46], "size_m": 2000)");
    const Coordinates degrees(*scene, "EPSG:4326");
    CHECK(glm::length(degrees.locate({-113, 46}, "eye")) < 0.01);
    CHECK_THROWS_WITH(degrees.locate({46, -113}, "eye"), mentions("put longitude first"));
    CHECK_THROWS_WITH(degrees.locate({10, 50}, "eye"),
                      mentions("eye: 10,50 is far outside") && mentions("-1000,-1000 to 1000,1000"));
}

}  // namespace verdure
