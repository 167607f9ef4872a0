#include "render/terrain/height_field.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scene_folder.hpp"

namespace verdure {
namespace {

/// Across 200 cells of 10 m, and so across the seams of several blocks.
struct RoundedDem {
    explicit RoundedDem(const std::function<double(dvec2)>& heightAt) {
        folder.grid = {.southWest = {499'000, 5'100'000}, .cellSize = 10, .cells = {200, 200}};
        folder.write("dem.tif", [&](dvec2 at) { return std::round(heightAt(at)); });
        scene = test::sceneOf(test::kDem, folder.path());
    }

    /// At the centres of a row's cells.
    std::vector<float> heights(double spacingMetres = 0) const {
        std::vector<dvec2> points = row;
        for (dvec2& point : points) point = (*scene->groundFromCrs)(scene->bounds.centre() + point);
        return scene->relief->heightsAt(points, spacingMetres);
    }

    const std::vector<dvec2> row = test::pointsAlong({-695, 5}, {695, 5}, 139);
    test::SceneFolder folder;
    std::shared_ptr<const Scene> scene;
};

}  // namespace

TEST_CASE("A slope rounded to whole metres has no terraces", "[dem]") {
    const double slope = GENERATE(0.008, 0.02, 0.045, 0.13);
    const double spacingMetres = GENERATE(0.0, 25.0);
    CAPTURE(slope, spacingMetres);
    const RoundedDem dem([&](dvec2 at) { return 300.2 + slope * at.x + 0.003 * at.y; });
    const std::vector<float> heights = dem.heights(spacingMetres);
    // The data's own slope is 0 on a tread and 0.1 on a riser.
    for (size_t index = 1; index < heights.size(); ++index)
        REQUIRE((heights[index] - heights[index - 1]) / 10 == Approx(slope).margin(0.005));
}

TEST_CASE("Smoothed heights round to the data, and come nearer to the land than the data do", "[dem]") {
    const auto land = [](dvec2 at) {
        return 500 + 12 * std::sin(at.x / 130) + 7 * std::cos(at.y / 90 + at.x / 200) + (at.x > 400 ? 30 : 0);
    };
    const RoundedDem dem(land);
    const std::vector<float> heights = dem.heights();
    double squares = 0;
    double roundedSquares = 0;
    for (size_t index = 0; index < heights.size(); ++index) {
        const double truth = land(dem.row[index]);
        REQUIRE(std::abs(heights[index] - std::round(truth)) < 0.5);
        squares += square(heights[index] - truth);
        roundedSquares += square(std::round(truth) - truth);
    }
    CHECK(squares < 0.3 * roundedSquares);
}

TEST_CASE("Level ground in whole metres stays exactly level", "[dem]") {
    CHECK(RoundedDem([](dvec2) { return 1234; }).heights() == std::vector<float>(140, 1234));
}

}  // namespace verdure
