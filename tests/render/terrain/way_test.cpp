#include <fstream>

#include "render/terrain/height_field.hpp"
#include "render/terrain/land_field.hpp"
#include "render/terrain/terrain_producer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/edited_scenes.hpp"
#include "tests/support/scene_folder.hpp"

namespace verdure::test {
namespace {

const std::string kWood = R"(, "forest": {"cover": {"fraction": 0.7}, "species": ["spruce"]})";

/// It rises to the north by 35 in 100, and has humps from west to east.
struct Hillside : SceneFolder {
    Hillside() {
        write("dem.tif", [](dvec2 at) { return 1000 + 0.35 * at.y + 0.02 * at.x + 3 * std::sin(at.x / 40); });
    }

    /// A GeoJSON line between two points, which are in metres from the centre.
    std::string line(dvec2 from, dvec2 to) const {
        const dvec2 centre = grid.bounds().centre();
        return fmt::format(R"({{"type": "LineString", "coordinates": [[{}, {}], [{}, {}]]}})",
                           centre.x + from.x, centre.y + from.y, centre.x + to.x, centre.y + to.y);
    }

    std::shared_ptr<const Scene> withRoad(const std::string& more = "") const {
        return edited(sceneOf(kDem + kWood, path()),
                      fmt::format(R"({{"op": "road", "width": 6, "geometry": {}{}}})",
                                  line({-500, 20}, {500, 20}), more));
    }

    std::shared_ptr<const Scene> withRiver(const std::string& geometry) const {
        std::ofstream(*this / "river.geojson") << fmt::format(
            R"({{"type": "FeatureCollection", "crs": {{"type": "name", "properties": {{"name": "EPSG:32612"}}}},
                "features": [{{"type": "Feature", "properties": {{"WIDTH": "33 ft"}}, "geometry": {}}}]}})",
            geometry);
        return sceneOf(kDem + kWood + R"(, "rivers": {"file": "river.geojson"})", path());
    }
};

/// The ground space is not quite parallel to the raster's grid, so these take the way's own points.
const Way& onlyWayOf(const Scene& scene) {
    return *(scene.ways[0] ? scene.ways[0] : scene.ways[1])->all().at(0);
}

dvec2 middleOf(const Way& way) {
    return way.points[way.points.size() / 2];
}

}  // namespace

TEST_CASE(
    "A road is level across, is cut into the slope above and filled below, and changes nothing further off") {
    const Hillside folder;
    const auto before = sceneOf(kDem + kWood, folder.path());
    const auto after = folder.withRoad();
    float steepestStep = 0;
    for (const dvec2 centre : std::span(onlyWayOf(*after).points).subspan(20, 100)) {
        const std::vector<float> across =
            groundHeights(*after, pointsAlong(centre - dvec2(0, 2.9), centre + dvec2(0, 2.9), 6), 0);
        steepestStep = std::max(steepestStep, std::ranges::max(across) - std::ranges::min(across));
    }
    CHECK(steepestStep < 0.03);
    const auto change = [&](double northMetres) {
        const dvec2 point = middleOf(onlyWayOf(*after)) + dvec2(0, northMetres);
        return groundHeight(*after, point) - groundHeight(*before, point);
    };
    CHECK(change(3.5) < -0.7);
    CHECK(change(-3.5) > 0.7);
    CHECK(change(22) == 0);
    CHECK(change(-22) == 0);
}

TEST_CASE("A road has no tree, stump or grass, and the trees beside it stay as they were") {
    const Hillside folder;
    const auto before = sceneOf(kDem + kWood, folder.path());
    const auto after = folder.withRoad();
    const double north = middleOf(onlyWayOf(*after)).y;
    const TreesById left = byId(treesWithin(*after));
    size_t onRoad = 0;
    size_t wrong = 0;
    for (const auto& [id, tree] : byId(treesWithin(*before))) {
        const double aside = std::abs(tree.ground.y - north);
        onRoad += aside < 4.5 ? 1 : 0;
        if (aside < 4.5) wrong += left.count(id);
        if (aside > 20)
            wrong += left.contains(id) && left.at(id).size.heightMetres == tree.size.heightMetres ? 0 : 1;
    }
    CHECK(onRoad > 50);
    CHECK(wrong == 0);

    const dvec2 centre = folder.grid.bounds().centre();
    const auto felled =
        edited(after, fmt::format(R"({{"op": "clear", "at": [{}, {}], "radius": 200}})", centre.x, centre.y));
    REQUIRE(floorPlants(*felled, "stump") > 50);
    CHECK(std::ranges::none_of(floorOf(*felled), [&](const SitedPlant& sited) {
        return std::abs(sited.plant.ground.y - north) < 4;
    }));
    const std::vector<Land> lands =
        landAt(*after, std::array{dvec2(0, north + 2.6), dvec2(0, north + 3.4)}, 0);
    CHECK((lands[0].paved == 1 && lands[0].grass == 0));
    CHECK(lands[1].paved == 0);
}

TEST_CASE("A road keeps its area on lattices that are far coarser than its width") {
    const Hillside folder;
    const auto scene = folder.withRoad();
    for (const double spacing : {1.0, 8.0, 32.0}) {
        double metres = 0;
        for (int offset = 0; offset < 10; ++offset) {
            const dvec2 start(0, (0.1 * offset - 40) * spacing);
            for (const Land& land :
                 landAt(*scene, pointsAlong(start, start + dvec2(0, 80 * spacing), 80), spacing))
                metres += 0.1 * spacing * land.paved;
        }
        CHECK(metres == Approx(6).epsilon(0.05));
    }
}

TEST_CASE("Before its year a road is nowhere, in the ground or in the tiles") {
    const Hillside folder;
    const auto scene = folder.withRoad(R"(, "year": 2035)");
    const Quad quad = Quad::containing({1, 20}, Quad::kFinestTerrainLevel);
    const auto unedited = sceneOf(kDem + kWood, folder.path());
    CHECK(terrainTileOf(*inYear(scene, 2035), quad)->heights != terrainTileOf(*unedited, quad)->heights);
    CHECK(terrainTileOf(*inYear(scene, 2034), quad) == terrainTileOf(*inYear(unedited, 2034), quad));
}

TEST_CASE("A river runs downhill between banks, whichever way its line was drawn") {
    const Hillside folder;
    for (const double sense : {1.0, -1.0}) {
        const auto scene = folder.withRiver(folder.line({-600 * sense, 0}, {600 * sense, 0}));
        std::vector<dvec2> course = onlyWayOf(*scene).points;
        std::ranges::sort(course, std::greater(), &dvec2::x);
        const std::vector<float> levels = groundHeights(*scene, course, 0);
        CHECK(levels.front() - levels.back() > 20);
        CHECK(std::ranges::adjacent_find(
                  levels, [](float above, float below) { return below > above + 0.03; }) == levels.end());
        CHECK(std::ranges::min(waterDepths(*scene, course, 0)) > 0.5);

        const dvec2 middle = middleOf(onlyWayOf(*scene));
        const std::array banks{middle + dvec2(0, 8), middle - dvec2(0, 8)};
        CHECK(std::ranges::max(waterDepths(*scene, banks, 0)) < 0);
        for (const dvec2 bank : banks) {
            const std::vector<float> across = groundHeights(*scene, pointsAlong(middle, bank, 32), 0);
            CHECK(std::ranges::max(across) > across.front() + 0.3);
        }
        CHECK(std::ranges::none_of(treesWithin(*scene), [&](const Plant& tree) {
            return std::abs(tree.ground.y - middle.y) < 3.5;
        }));
    }
}

TEST_CASE("A river that is kept as several reaches never rises where they meet") {
    const Hillside folder;
    const dvec2 centre = folder.grid.bounds().centre();
    // The middle reach alone would flow the other way, since it climbs one of the humps.
    const auto scene = folder.withRiver(fmt::format(
        R"({{"type": "MultiLineString", "coordinates": [[[{0}, {4}], [{1}, {4}]], [[{2}, {4}], [{1}, {4}]], [[{2}, {4}], [{3}, {4}]]]}})",
        centre.x - 600, centre.x + 70, centre.x + 180, centre.x + 600, centre.y));
    std::vector<dvec2> course;
    for (const WayPointer& reach : scene->ways[0]->all())
        course.insert(course.end(), reach->points.begin(), reach->points.end());
    std::ranges::sort(course, std::greater(), &dvec2::x);
    const std::vector<float> levels = groundHeights(*scene, course, 0);
    CHECK(std::ranges::adjacent_find(levels, [](float above, float below) { return below > above + 0.03; }) ==
          levels.end());
}

}  // namespace verdure::test
