#include "render/terrain/cover_field.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/land_field.hpp"
#include "render/terrain/lattice.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scene_folder.hpp"

namespace verdure::test {
namespace {

float depthAt(const Scene& scene, dvec2 point, double spacingMetres = 0) {
    return waterDepths(scene, {&point, 1}, spacingMetres).front();
}

float largestStep(const std::vector<float>& values) {
    float largest = 0;
    for (size_t index = 1; index < values.size(); ++index)
        largest = std::max(largest, std::abs(values[index] - values[index - 1]));
    return largest;
}

/// The heights of the water within a box.
std::vector<float> surfaceIn(const Scene& scene, const Box2& box) {
    std::vector<dvec2> points = latticePoints(box, 60);
    std::erase_if(points, [&](dvec2 point) { return depthAt(scene, point) <= 0; });
    REQUIRE(points.size() > 50);
    return groundHeights(scene, points, 0);
}

/// A round lake in a forest, on a DEM that knows nothing of it.
struct LakeOnSlope {
    LakeOnSlope() {
        folder.write("classes.tif", [](dvec2 at) { return glm::length(at) < 250 ? kWater : kConifers; });
        folder.write("dem.tif", [](dvec2 at) { return 700 + 0.02 * at.x + std::sin(at.y); });
        scene = folder.classed("nlcd", kDem);
    }
    SceneFolder folder;
    std::shared_ptr<const Scene> scene;
};

}  // namespace

TEST_CASE("A lake has one level, and its banks meet it without a step") {
    const LakeOnSlope lake;
    const auto [low, high] = std::ranges::minmax(surfaceIn(*lake.scene, {dvec2(-300), dvec2(300)}));
    CHECK(low == high);
    CHECK(low == Approx(700).margin(1));
    CHECK(largestStep(groundHeights(*lake.scene, pointsAlong({-400, 9}, {400, -30}, 8000), 0)) < 0.06);
}

TEST_CASE("A lake shelves from its shore, and the land away from it is dry") {
    const LakeOnSlope lake;
    const std::vector<float> depths = waterDepths(*lake.scene, pointsAlong({0, 0}, {600, 0}, 600), 0);
    const auto shore = std::ranges::find_if(depths, [](float depth) { return depth <= 0; });
    REQUIRE(shore - depths.begin() == Approx(250).margin(25));
    CHECK(shore[-4] < 0.8);
    CHECK(depths.front() == Approx(14).margin(1));
    CHECK(depths.back() == -kDryMetres);
    CHECK(largestStep(depths) < 0.4);
}

TEST_CASE("Nothing grows in water, and no tree at its very edge") {
    const LakeOnSlope lake;
    const GroundLattice ground = sampleGround(*lake.scene, {{200, -50}, {300, 50}}, 100);
    const std::vector<float> depths = waterDepths(*lake.scene, ground.points, 1);
    const std::vector<Land> lands = landAt(*lake.scene, ground.points, 1);
    const std::vector<float> cover =
        treeCover(*lake.scene, {ground.points, ground.heights.values(), ground.gradients.values(), 1});
    vec2 wetAndDry(0);
    for (size_t index = 0; index < depths.size(); ++index) {
        if (depths[index] > 0) wetAndDry.x += lands[index].grass + lands[index].flowers + lands[index].shrubs;
        (depths[index] > -0.2F ? wetAndDry.x : wetAndDry.y) += cover[index];
    }
    CHECK(wetAndDry.x == 0);
    CHECK(wetAndDry.y > 1000);
}

TEST_CASE("A river follows the land, between lakes of their own levels") {
    const SceneFolder folder;
    folder.write("classes.tif", [](dvec2 at) {
        const bool lake = glm::length(at - dvec2(600, 0)) < 260 || glm::length(at + dvec2(600, 0)) < 170;
        return lake || (std::abs(at.x) < 600 && std::abs(at.y - 15) < 1) ? kWater : kPasture;
    });
    folder.write("dem.tif", [](dvec2 at) { return 500 + 0.1 * std::clamp(at.x, -400.0, 300.0); });
    const auto scene = folder.classed("nlcd", kDem);
    CHECK(groundHeight(*scene, {600, 0}) == 530);
    CHECK(groundHeight(*scene, {-600, 0}) == 460);
    const std::vector<float> river = surfaceIn(*scene, {{-10, -30}, {10, 60}});
    CHECK(std::ranges::min(river) == Approx(499).margin(0.2));
    CHECK(std::ranges::max(river) == Approx(501).margin(0.2));
    CHECK(largestStep(groundHeights(*scene, pointsAlong({-700, 15}, {700, 15}, 1400), 0)) < 0.8);
}

TEST_CASE("A lake whose bed the DEM holds is full to its shore") {
    const SceneFolder folder;
    folder.write("classes.tif", [](dvec2 at) { return glm::length(at) < 400 ? kWater : kPasture; });
    folder.write("dem.tif", [](dvec2 at) { return 300 + 0.1 * glm::length(at); });
    const auto [low, high] =
        std::ranges::minmax(surfaceIn(*folder.classed("nlcd", kDem), {dvec2(-450), dvec2(450)}));
    CHECK(low == high);
    CHECK(low == Approx(340).margin(3));
}

TEST_CASE("A water level floods the land below it, to the depth that the land gives") {
    const SceneFolder folder;
    folder.write("dem.tif", [](dvec2 at) { return 100 + 0.5 * at.x; });
    const auto scene = sceneOf(kDem + R"(, "water": {"level_m": 110})", folder.path());
    CHECK(groundHeight(*scene, {-30, 7}) == 110);
    CHECK(depthAt(*scene, {-30, 7}) == Approx(25).margin(0.05));
    CHECK(depthAt(*scene, {24, 7}) == Approx(-2).margin(0.05));
    CHECK(std::ranges::min(groundHeights(*scene, pointsAlong({20.5, -200}, {22, 200}, 400), 0)) > 110);

    const double spacing = GENERATE(2.0, 20.0, 50.0);
    const float wet = depthAt(*scene, {20 - 0.25 * spacing, 0}, spacing);
    const float dry = depthAt(*scene, {20 + 0.75 * spacing, 0}, spacing);
    CHECK(wet / (wet - dry) == Approx(0.25).margin(0.02));
}

TEST_CASE("A sea that a DEM holds as a flat at the water level is deep") {
    const SceneFolder folder;
    folder.write("dem.tif", [](dvec2 at) { return std::max(0.0, 0.1 * at.x); });
    const auto scene = sceneOf(kDem + R"(, "water": {"level_m": 0})", folder.path());
    CHECK(depthAt(*scene, {-400, 0}) > 10);
    CHECK(depthAt(*scene, {20, 0}) < 0);
}

}  // namespace verdure::test
