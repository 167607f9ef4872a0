#include <numeric>

#include "render/terrain/height_field.hpp"
#include "render/terrain/lattice.hpp"
#include "render/terrain/relief/gullies.hpp"
#include "render/terrain/terrain_producer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scene_folder.hpp"

namespace verdure::test {
namespace {

/// The root mean square of what is added to the elevation.
double reliefMetres(const Scene& scene, const std::vector<dvec2>& points, double spacingMetres = 0) {
    const std::vector<float> with = groundHeights(scene, points, spacingMetres);
    const std::vector<float> without = scene.relief->heightsAt(points, spacingMetres);
    double sum = 0;
    for (size_t index = 0; index < points.size(); ++index) sum += square(with[index] - without[index]);
    return std::sqrt(sum / static_cast<double>(points.size()));
}

const std::vector<dvec2> kWest = latticePoints({{-700, -250}, {-200, 250}}, 47);
const std::vector<dvec2> kEast = latticePoints({{200, -250}, {700, 250}}, 47);

}  // namespace

TEST_CASE("Small relief leaves a DEM's own heights true") {
    SceneFolder folder;
    folder.grid.cellSize = GENERATE(5, 30, 90);
    const double slope = GENERATE(0.6, 1.2);
    const auto hill = [slope](dvec2 at) { return 1900 + slope * at.x + 9 * std::sin(at.y / 40); };
    folder.write("dem.tif", hill);
    const auto scene = sceneOf(kDem, folder.path());
    for (const dvec2 cell : latticePoints({dvec2(-20.5), dvec2(21.5)}, 6)) {
        const dvec2 at = cell * folder.grid.cellSize;
        REQUIRE(groundHeight(*scene, (*scene->groundFromCrs)(scene->bounds.centre() + at)) ==
                Approx(hill(at)).margin(0.02).epsilon(0));
    }
    CHECK(reliefMetres(*scene, latticePoints({dvec2(-100), dvec2(100)}, 47)) > 0.02);
}

TEST_CASE("Small relief is of decimetres, rougher on steep or stony ground, and gone from afar") {
    const SceneFolder folder;
    const bool steep = GENERATE(true, false);
    folder.write("dem.tif", [&](dvec2 at) { return 900 + (steep ? std::max(at.x, 0.0) : 0); });
    folder.write("classes.tif", [&](dvec2 at) { return !steep && at.x > 0 ? kBarren : kPasture; });
    const auto scene = folder.classed("nlcd", kDem);
    CHECK(reliefMetres(*scene, kWest) == Approx(0.1).margin(0.05));
    CHECK(reliefMetres(*scene, kEast) > 1.6 * reliefMetres(*scene, kWest));
    CHECK(reliefMetres(*scene, kWest, 12) == 0);
    CHECK(reliefMetres(*scene, kEast, steep ? 40 : 12) == 0);
}

TEST_CASE("Steep ground has crags of metres, with cliffs and ledges") {
    const SceneFolder folder;
    folder.write("dem.tif", [](dvec2 at) { return 1900 + (at.x > 0 ? 1.0 : 0.4) * at.x; });
    const auto scene = sceneOf(kDem, folder.path());
    CHECK(reliefMetres(*scene, kWest) < 0.3);
    CHECK(reliefMetres(*scene, kEast) > 1);
    CHECK(reliefMetres(*scene, kEast) < 4);

    const std::vector<vec2> close = sampleGround(*scene, {{200, 0}, {300, 100}}, 200).gradients.values();
    CHECK(std::ranges::count_if(close, [](vec2 gradient) { return gradient.x > 2; }) > 2000);
    CHECK(std::ranges::count_if(close, [](vec2 gradient) { return gradient.x < 0.5F; }) > 2000);
}

TEST_CASE("Gullies run downhill") {
    const dvec2 uphill = GENERATE(dvec2(1, 0), dvec2(0.6, -0.8));
    const auto gulliesAt = [&](dvec2 shift) {
        std::vector<CragSite> sites;
        sites.reserve(kEast.size());
        for (const dvec2 point : kEast) sites.push_back({point + shift, 0, uphill});
        Carving carving{sites, 2, 1};
        cutGullies(carving, 36);
        return carving.metres;
    };
    const std::vector<float> here = gulliesAt({0, 0});
    const auto changeOver = [&](dvec2 step) {
        return std::inner_product(here.begin(), here.end(), gulliesAt(step).begin(), 0.0F, std::plus(),
                                  [](float from, float to) { return std::abs(to - from); });
    };
    CHECK(changeOver({uphill.y, -uphill.x}) > 2 * changeOver(uphill));
}

TEST_CASE("A rocky slope parts into tall cliffs and smooth scree") {
    SceneFolder folder;
    folder.grid.cellSize = 90;
    folder.write("dem.tif", [](dvec2 at) { return 2900 + 0.85 * at.x; });
    const GroundLattice ground = sampleGround(*sceneOf(kDem, folder.path()), {dvec2(-400), dvec2(400)}, 400);
    int linesWithTallCliffs = 0;
    int linesWithLongScree = 0;
    for (int y = 0; y < ground.heights.height(); ++y) {
        float cliffMetres = 0, screeMetres = 0, tallestCliff = 0, longestScree = 0;
        for (int x = 1; x < ground.heights.width(); ++x) {
            const float rise = ground.heights.at(x, y) - ground.heights.at(x - 1, y);
            const double slope = rise / ground.spacingMetres;
            cliffMetres = slope > 1.2 ? cliffMetres + rise : 0;
            screeMetres = slope > 0.2 && slope < 1 ? screeMetres + rise : 0;
            tallestCliff = std::max(tallestCliff, cliffMetres);
            longestScree = std::max(longestScree, screeMetres);
        }
        linesWithTallCliffs += tallestCliff > 35 ? 1 : 0;
        linesWithLongScree += longestScree > 45 ? 1 : 0;
    }
    CHECK(linesWithTallCliffs > 200);
    CHECK(linesWithLongScree > 300);
}

TEST_CASE("Talus buries the crags of a hollow, but not those of a rib or a cliff") {
    const auto reliefOf = [](double slope, double bendPerMetre) {
        SceneFolder folder;
        folder.grid.cellSize = 30;
        folder.write("dem.tif", [&](dvec2 at) { return 1900 + slope * at.y + bendPerMetre * square(at.x); });
        return reliefMetres(*sceneOf(kDem, folder.path()), latticePoints({{-30, -400}, {30, 400}}, 47));
    };
    CHECK(reliefOf(0.78, 0.001) < 0.35 * reliefOf(0.78, -0.001));
    CHECK(reliefOf(1.3, 0.001) > 0.8 * reliefOf(1.3, -0.001));
}

TEST_CASE("A crag's height does not depend on the other points of its batch") {
    const SceneFolder folder;
    folder.write("dem.tif", [](dvec2 at) { return 1900 + at.x; });
    const auto scene = sceneOf(
        GENERATE(as<std::string>{}, kDem, R"("elevation": {"noise": {"wavelength_m": 900}})"), folder.path());
    const std::vector<dvec2> points = latticePoints({dvec2(-700), dvec2(700)}, 19);
    REQUIRE(reliefMetres(*scene, points, 12) > 0);
    const std::vector<float> heights = groundHeights(*scene, points, 0);
    for (size_t index = 0; index < points.size(); ++index)
        REQUIRE(groundHeight(*scene, points[index]) == heights[index]);
}

TEST_CASE("Noise terrain has small relief, and level ground none") {
    CHECK(reliefMetres(*sceneOf(R"("elevation": {"noise": {}})"), kEast) > 0.02);
    CHECK(reliefMetres(*sceneOf(R"("elevation": {"level_m": 5})"), kEast) == 0);
}

TEST_CASE("A quad's height range bounds its small relief and its water") {
    SceneFolder folder;
    folder.grid.cellSize = GENERATE(10, 90);
    const double slope = GENERATE(0.0, 0.9, 1.4);
    folder.write("dem.tif", [&](dvec2 at) { return 900 + slope * std::max(at.x - 60, 0.0); });
    folder.write("classes.tif", [](dvec2 at) { return at.x < 70 ? kWater : kBarren; });
    const auto scene = folder.classed("nlcd", kDem);
    for (const int level : {10, 11, 12, 13, 15, 17, 19}) {
        for (const dvec2 point : pointsAlong({0, 0}, {400, 90}, 24)) {
            const Quad quad = Quad::containing(point, level);
            const auto [low, high] =
                std::ranges::minmax(groundHeights(*scene, latticePoints(quad.box(), 48), 0));
            const HeightRange range = heightRangeOf(*scene, quad);
            CAPTURE(folder.grid.cellSize, slope, level);
            REQUIRE(range.low <= low);
            REQUIRE(range.high >= high);
        }
    }
}

}  // namespace verdure::test
