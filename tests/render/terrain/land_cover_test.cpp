#include "render/core/text.hpp"
#include "render/plants/plant_query.hpp"
#include "render/terrain/land_field.hpp"
#include "render/terrain/species_chooser.hpp"
#include "render/terrain/stand_field.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scene_folder.hpp"

namespace verdure::test {
namespace {

float snowAt(const Scene& scene, dvec2 point, double spacingMetres = 0) {
    return landAt(scene, {&point, 1}, spacingMetres).front().ground[indexOf(GroundKind::Snow)];
}

using Counts = std::map<std::string, int>;

Counts treesIn(const Scene& scene, const Box2& box) {
    Counts counts;
    forEachPlant(scene, 1, box, [&](const Plant& plant) {
        ++counts[scene.species[plant.species].name];
        return true;
    });
    counts.erase("snag");
    return counts;
}

const Box2 kWest{{-500, -150}, {-200, 150}};
const Box2 kMiddle{{-100, -900}, {100, 900}};
const Box2 kEast{{200, -150}, {500, 150}};

}  // namespace

TEST_CASE("A class's edge wanders along the raster's, and follows no staircase") {
    const SceneFolder folder;
    folder.write("classes.tif", [](dvec2 at) { return at.x < 0 ? kIce : kPasture; });
    const auto scene = folder.classed("nlcd");
    Box2 edge;
    for (int y = -800; y <= 800; y += 20) {
        const std::vector<dvec2> points = pointsAlong({-40, y}, {40, y}, 80);
        edge.add(*std::ranges::find_if(points, [&](dvec2 point) { return snowAt(*scene, point) < 0.5; }));
    }
    CHECK(edge.size().x > 15);
    CHECK(edge.min.x > -30);
    CHECK(edge.max.x < 30);
    CHECK(snowAt(*scene, {-45, 0}) == 1);
    CHECK(snowAt(*scene, {45, 0}) == 0);
}

TEST_CASE("From afar, classes mix in their proportions, and never as numbers") {
    const SceneFolder folder;  // The mean of these two codes is that of barren land.
    folder.write("classes.tif", [](dvec2 at) { return glm::mod(at.x, 120.0) < 30 ? 88.0 : kIce; });
    writeFileWhole(folder / "legend.json", R"({"version": 1, "classes": [{"code": 12, "ground": "snow"},
        {"code": 31, "ground": "rock"}, {"code": 88, "ground": "sand"}]})");
    for (const Land& land :
         landAt(*folder.classed("legend.json"), pointsAlong({-600, 0}, {600, 100}, 9), 130)) {
        CHECK(land.ground[indexOf(GroundKind::Snow)] == Approx(0.75));
        CHECK(land.ground[indexOf(GroundKind::Sand)] == Approx(0.25));
        CHECK(land.ground[indexOf(GroundKind::Rock)] == 0);
    }
}

TEST_CASE("Beyond the data, and where the legend lacks a class, the usual scenery holds") {
    const SceneFolder folder;
    folder.write("classes.tif", [](dvec2 at) { return at.x < 0 ? 77 : kIce; });
    const auto scene = folder.classed("nlcd", R"("region": "central-europe")");
    CHECK(scene->bounds.size() == dvec2(1920));
    CHECK(snowAt(*scene, {950, 0}) == 1);
    for (const Land& land : landAt(*scene, std::vector<dvec2>{{-300, 0}, {1300, 0}, {3e6, 3e6}}, 0)) {
        CHECK(land.ground == Land{}.ground);
        CHECK(land.grass == 1);
    }
}

TEST_CASE("Classes of the whole Earth have the size of their cells at the scene") {
    const SceneFolder folder;
    folder.write("dem.tif", [](dvec2) { return 10; });
    writeGeoTiff(folder / "classes.tif",
                 {.crs = "EPSG:4326", .southWest = {-180, -90}, .cellSize = 1, .cells = {360, 180}},
                 [](dvec2 at) { return at.x < 0 ? kIce : kPasture; });
    const auto scene = folder.classed("nlcd", kDem);
    CHECK(scene->classes->cellMetres() ==
          Approx(111'200 * std::sqrt(std::cos(glm::radians(46.0)))).epsilon(0.02));
    CHECK(snowAt(*scene, {0, 0}) == 1);
}

TEST_CASE("The land at a point does not depend on the rest of its batch") {
    SceneFolder folder;
    folder.grid.cells = {200, 200};
    folder.write("classes.tif",
                 [](dvec2 at) { return std::sin(at.x / 70) * std::sin(at.y / 50) > 0.3 ? kWater : kIce; });
    const auto scene = folder.classed("nlcd");
    const double spacing = GENERATE(0.0, 70.0, 5000.0);
    const std::vector<dvec2> points = pointsAlong({-3500, -3100}, {3300, 3400}, 200);
    const std::vector<Land> lands = landAt(*folder.classed("nlcd"), points, spacing);
    for (size_t index = 0; index < points.size(); ++index)
        REQUIRE(snowAt(*scene, points[index], spacing) == lands[index].ground.back());
}

TEST_CASE("A class sets the kind of its trees, near and far") {
    const SceneFolder folder;
    folder.write("classes.tif", [](dvec2 at) {
        return std::abs(at.x) < 150 ? kMixedForest : at.x < 0 ? kBroadleaves : kConifers;
    });
    const auto scene =
        folder.classed("nlcd", R"("forest": {"cover": {"fraction": 0}, "species": ["larch", "oak"]})");
    CHECK(keysOf(treesIn(*scene, kWest)) == std::vector<std::string>{"oak"});
    CHECK(keysOf(treesIn(*scene, kEast)) == std::vector<std::string>{"larch"});
    Counts mixed = treesIn(*scene, kMiddle);
    CHECK(std::min(mixed["oak"], mixed["larch"]) > 300);

    const StandLattice far = sampleStands(*scene, sampleGround(*scene, kEast, 3));
    const Chances chances = speciesChooserOf(*scene)->choicesIn({.blend = far.blend.at(2, 2)});
    CHECK((chances.size() == 2 && chances[0].second == 1 && chances[1].second == 0));
}

TEST_CASE("A class gets the species that it names, or those of its kind that the scene lacks") {
    const SceneFolder folder;
    folder.write("classes.tif", [](dvec2 at) { return at.x < 0 ? 1 : 2; });
    writeFileWhole(
        folder / "legend.json",
        R"({"version": 1, "classes": [{"code": 1, "species": "Birch"}, {"code": 2, "kind": "conifer"}]})");
    const auto scene =
        folder.classed("legend.json", R"("forest": {"cover": {"fraction": 0}, "species": ["oak"]})");
    CHECK(keysOf(treesIn(*scene, kWest)) == std::vector<std::string>{"birch"});
    CHECK(keysOf(treesIn(*scene, kEast)) == std::vector<std::string>{"fir", "pine", "spruce"});
}

TEST_CASE("With a cover raster, cover sets the density and the class the kind") {
    const SceneFolder folder;
    folder.write("classes.tif", [](dvec2 at) { return at.x < 0 ? kConifers : kBroadleaves; });
    folder.write("cover.tif", [](dvec2 at) { return at.x < 0 ? 0 : 20; });
    const auto scene =
        folder.classed("nlcd", R"("forest": {"cover": {"file": "cover.tif"}, "species": ["pine", "oak"]})");
    CHECK(treesIn(*scene, kWest).empty());
    CHECK(keysOf(treesIn(*scene, kEast)) == std::vector<std::string>{"oak"});
    CHECK(sampleStands(*scene, sampleGround(*scene, kEast, 3)).cover.at(2, 2) == Approx(0.2));
}

}  // namespace verdure::test
