#include "render/terrain/height_field.hpp"

#include "render/terrain/lattice.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/geotiff.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure {
namespace {

/// A scene on a DEM whose heights are a function of the distance from its centre, in cells.
struct DemScene {
    DemScene(const test::RasterGrid& raster, const std::function<double(dvec2)>& heightAtCell)
        : grid(raster) {
        test::writeGeoTiff(folder / "dem.tif", grid, [&](dvec2 at) {
            return heightAtCell((at - grid.bounds().centre()) / grid.cellSize);
        });
        scene = test::sceneOf(R"("elevation": {"file": "dem.tif"})", folder.path());
    }

    double heightAt(dvec2 cell) const {
        const dvec2 centre = scene->bounds.centre();
        const dvec2 point = (*scene->groundFromCrs)(centre + cell * grid.cellSize);
        return scene->relief->heightsAt({&point, 1}, 0).front();
    }

    test::TemporaryFolder folder;
    test::RasterGrid grid;
    std::shared_ptr<const Scene> scene;
};

double hillside(dvec2 cell) {
    return 1500 + 3 * cell.x - 2 * cell.y + 0.05 * cell.x * cell.y;
}

}  // namespace

TEST_CASE("The ground has the DEM's heights, at cells and between them, in any CRS") {
    const test::RasterGrid grid = GENERATE(values<test::RasterGrid>({
        {},
        {.crs = "EPSG:4326", .southWest = {1.5, 42.5}, .cellSize = 3.0 / 3600},
        {.crs = "EPSG:4326", .southWest = {179.97, -17}, .cellSize = 0.001},
        {.crs = "EPSG:4326", .southWest = {287, 44}, .cellSize = 0.001},
        {.crs = "EPSG:5070", .southWest = {1'800'000, 2'600'000}},
        {.crs = "EPSG:2227", .southWest = {6'000'000, 2'000'000}, .cellSize = 100},  // In feet.
        {.crs = "EPSG:3857", .southWest = {2'000'000, 10'500'000}},
        {.crs = "EPSG:3031", .southWest = {-960, -960}},  // Round the South Pole.
        {.crs = "", .southWest = {300, 700}, .cellSize = 2},
    }));
    CAPTURE(grid.crs, grid.southWest.x);
    const DemScene dem(grid, hillside);
    for (const dvec2 cell : {dvec2(0.5, 0.5), {-20.5, 11.5}, {7.13, -25.8}, {28, 28}}) {
        CHECK(dem.heightAt(cell) == Approx(hillside(cell)).margin(0.02));
    }
}

TEST_CASE("The ground's slope has no crease at the DEM's cells") {
    const DemScene dem({}, [](dvec2 cell) { return 500 + 20 * std::sin(cell.x); });
    const auto slopeAfter = [&](double x) {
        return (dem.heightAt({x + 0.02, 0}) - dem.heightAt({x, 0})) / 0.02;
    };
    CHECK(slopeAfter(1.48) == Approx(slopeAfter(1.5)).margin(1));  // Straight pieces would differ by 18.
}

TEST_CASE("Voids make no spikes or pits at any level of detail, declared or not") {
    const auto [filler, declared] = GENERATE(table<double, bool>(
        {{0, true}, {-32768, true}, {-32768, false}, {-9999, false}, {-3.4e38, false}, {NAN, false}}));
    CAPTURE(filler, declared);
    const auto withVoids = [nodata = filler](dvec2 cell) {
        const bool isVoid = glm::length(cell) < 6 || cell == dvec2(15.5, -9.5) || cell.x + cell.y > 45;
        return isVoid ? nodata : hillside(cell);
    };
    const DemScene dem({.nodata = declared ? std::optional(filler) : std::nullopt}, withVoids);
    const DemScene whole({}, hillside);
    const std::vector<dvec2> points = latticePoints({dvec2(-600), dvec2(600)}, 80);
    for (const double spacingMetres : {0.0, 70.0, 250.0}) {
        const std::vector<float> patched = groundHeights(*dem.scene, points, spacingMetres);
        const std::vector<float> truth = groundHeights(*whole.scene, points, spacingMetres);
        float worstMetres = 0;
        for (size_t index = 0; index < points.size(); ++index) {
            REQUIRE(std::isfinite(patched[index]));
            worstMetres = std::max(worstMetres, std::abs(patched[index] - truth[index]));
        }
        CHECK(worstMetres < 3 + spacingMetres / 20);
    }
}

TEST_CASE("The ground runs on past the data's edge without a cliff") {
    const DemScene dem({}, hillside);
    double steepest = 0;
    for (int step = 0; step < 400; ++step) {
        const dvec2 cell(25 + 0.1 * step, 3);
        steepest = std::max(steepest, std::abs(dem.heightAt(cell + dvec2(0.1, 0)) - dem.heightAt(cell)) / 3);
    }
    CHECK(steepest < 0.6);
    const dvec2 beyond(1500, 0);
    CHECK(metresOutsideData(*dem.scene, {&beyond, 1}, 0)[0] == Approx(1500 - 960).margin(2));
}

TEST_CASE("Noise terrain spans about its stated range, and follows its seed") {
    const std::string noise = R"("elevation": {"noise": {"low_m": 1000, "high_m": 2000}})";
    const std::vector<dvec2> points = latticePoints({dvec2(-15'000), dvec2(15'000)}, 100);
    const std::vector<float> heights = groundHeights(*test::sceneOf(noise), points, 0);
    CHECK(*std::min_element(heights.begin(), heights.end()) == Approx(1000).margin(120));
    CHECK(*std::max_element(heights.begin(), heights.end()) == Approx(2000).margin(200));
    CHECK(heights == groundHeights(*test::sceneOf(noise), points, 0));
    CHECK(heights != groundHeights(*test::sceneOf(noise + R"(, "seed": 2)"), points, 0));
}

TEST_CASE("With no DEM the ground is level") {
    CHECK(groundHeight(*test::sceneOf(R"("elevation": {"level_m": 320})"), {1e6, -77}) == 320);
}

}  // namespace verdure
