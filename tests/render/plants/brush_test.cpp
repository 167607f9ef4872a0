#include "render/terrain/terrain_producer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/edited_scenes.hpp"
#include "tests/support/studio.hpp"

namespace verdure::test {
namespace {

std::shared_ptr<const Scene> wood() {
    return sceneOf(R"("forest": {"cover": {"fraction": 0.7}, "species": ["spruce"], "dead_share": 0})");
}

const std::string kFelling = R"({"op": "clear", "at": [0, 0], "radius": 100})";

}  // namespace

TEST_CASE("Clearing takes the trees of a polygon, and leaves those in its hole and outside as they were") {
    const auto scene = wood();
    std::vector<Plant> expected = treesWithin(*scene);
    const size_t felled = std::erase_if(expected, [](const Plant& tree) {
        const double reach = std::max(std::abs(tree.ground.x), std::abs(tree.ground.y));
        return reach < 60 && reach > 20;
    });
    REQUIRE(felled > 200);
    const std::vector<Plant> left =
        treesWithin(*edited(scene, R"({"op": "clear", "geometry": {"type": "Polygon", "coordinates": [
        [[-60, -60], [60, -60], [60, 60], [-60, 60], [-60, -60]], [[-20, -20], [20, -20], [20, 20], [-20, 20]]]}})"));
    CHECK(std::ranges::equal(left, expected, [](const Plant& a, const Plant& b) {
        return a.id.quad == b.id.quad && a.id.point == b.id.point && a.variant == b.variant &&
               a.size.heightMetres == b.size.heightMetres;
    }));
}

TEST_CASE("Thinning keeps its share, and two thinnings multiply") {
    const auto scene = wood();
    const std::string thinning = R"({"op": "thin", "at": [0, 0], "radius": 500, "keep": 0.4})";
    const auto all = static_cast<double>(treesWithin(*scene).size());
    CHECK(treesWithin(*edited(scene, thinning)).size() / all == Approx(0.4).margin(0.03));
    CHECK(treesWithin(*edited(scene, thinning + "," + thinning)).size() / all == Approx(0.16).margin(0.03));
}

TEST_CASE("Paint plants its number, each at its own size, and edits apply in order") {
    const auto bare = sceneOf("");
    const std::string paint =
        R"({"op": "paint", "at": [0, 0], "radius": 100, "species": "birch", "per_hectare": 300, "height": 9})";
    const std::vector<Plant> birches = treesWithin(*edited(bare, paint));
    CHECK(birches.size() == Approx(300 * kPi).epsilon(0.03));
    const auto [least, most] =
        std::ranges::minmax(birches, {}, [](const Plant& tree) { return tree.size.heightMetres; });
    CHECK(least.size.heightMetres == Approx(7).margin(1));
    CHECK(most.size.heightMetres == Approx(11).margin(1));
    CHECK(treesWithin(*edited(bare, paint + "," + kFelling)).empty());
    CHECK(treesWithin(*edited(bare, kFelling + "," + paint)).size() == Approx(300 * kPi).epsilon(0.03));
}

TEST_CASE("Felling leaves a stump for each stout tree and spares the ferns, which go with the shrubs") {
    const auto scene = wood();
    const auto felled = edited(scene, kFelling);
    const size_t trees = std::ranges::count_if(
        Placement(*scene, 1).plantsIn(PlantLayer::Forest, Quad::containing({1, 1}, kPlantLevel)),
        [](const SitedPlant& sited) { return sited.plant.size.dbhCentimetres >= 7; });
    REQUIRE(trees > 100);
    CHECK(floorPlants(*felled, "stump") == trees);
    REQUIRE(floorPlants(*scene, "fern") > 0);
    CHECK(floorPlants(*felled, "fern") == floorPlants(*scene, "fern"));
    const auto weeded = edited(scene, R"({"op": "clear", "at": [0, 0], "radius": 100, "plants": "shrubs"})");
    CHECK(floorPlants(*weeded, "fern") == 0);
    CHECK(treesWithin(*weeded).size() == treesWithin(*scene).size());
}

TEST_CASE("An edit rebuilds only the tiles that it touches") {
    const auto scene = wood();
    const auto felled = edited(scene, kFelling);
    const Quad inside = Quad::containing({1, 1}, kPlantLevel);
    const Quad outside = Quad::containing({200, 1}, kPlantLevel);
    CHECK(terrainTileOf(*scene, outside) == terrainTileOf(*felled, outside));
    CHECK(terrainTileOf(*scene, inside) != terrainTileOf(*felled, inside));
}

TEST_CASE("A felling shows in the far canopy too, and warm caches change no byte of it") {
    const auto scene = wood();
    const auto felled = edited(scene, R"({"op": "clear", "at": [0, 0], "radius": 300})");
    const std::string far =
        "projection=orthographic&pitch=-90&target=0,0&span=300&width=15&height=15&layer=cover";
    const std::string near = "eye=280,0,6&heading=90&pitch=-12&width=128&height=96&metering=auto";
    Studio studio;
    CHECK(meanCover(studio.picture(*scene, far)) > 0.6);
    CHECK(meanCover(studio.picture(*felled, far)) == 0);
    studio.picture(*scene, near);
    const Image warm = studio.picture(*felled, near);
    studio.picture(*edited(scene, R"({"op": "plant", "at": [290, 0], "species": "oak"})"),
                   "target=0,0&width=8&height=8");
    CHECK((studio.picture(*felled, near) == warm));
    CHECK(meanDifference(warm, studio.picture(*scene, near)) > 10);
}

TEST_CASE("Grass can be cleared from a meadow, and painted under trees") {
    Studio studio;
    const auto clumps = [&](const Scene& scene) {
        const Labels labels =
            studio.frame(scene, viewOf(scene, "eye=0,0&pitch=-50&width=64&height=64&layer=class")).labels;
        return std::ranges::count(labels.classes.values(), PixelClass::Grass);
    };
    const auto meadow = sceneOf("");
    CHECK(clumps(*meadow) > 1000);
    CHECK(clumps(*edited(meadow, R"({"op": "clear", "at": [0, 0], "radius": 20, "plants": "grass"})")) == 0);
    const auto felled = edited(wood(), kFelling);
    CHECK(clumps(*edited(felled, R"({"op": "paint", "at": [0, 0], "radius": 20, "plants": "grass"})")) >
          2 * clumps(*felled) + 100);
}

TEST_CASE("Normals are east, north and up") {
    const auto scene =
        sceneOf(R"("grass": [], "plants": [{"species": "boulder", "at": [0, 0], "height_m": 3}])");
    Studio studio;
    const Labels labels =
        studio
            .frame(
                *scene,
                viewOf(
                    *scene,
                    "target=0,0,1&heading=90&pitch=-10&distance=20&width=64&height=64&layers=class,normal"))
            .labels;
    std::map<PixelClass, vec3> sums;
    for (size_t index = 0; index < labels.normals.values().size(); ++index)
        sums.try_emplace(labels.classes.values()[index], 0).first->second += labels.normals.values()[index];
    CHECK(glm::normalize(sums.at(PixelClass::Ground)).z > 0.999);
    CHECK(glm::normalize(sums.at(PixelClass::Object)).x < -0.6);
    CHECK(std::isnan(sums.at(PixelClass::Sky).x));
}

TEST_CASE("A single tree is planted on land, and not in a lake") {
    const auto plantedUnder = [](int levelMetres) {
        const auto scene = sceneOf(fmt::format(R"("water": {{"level_m": {}}})", levelMetres));
        return treesWithin(*edited(scene, R"({"op": "plant", "at": [5, 5], "species": "spruce"})")).size();
    };
    CHECK(plantedUnder(-10) == 1);
    CHECK(plantedUnder(10) == 0);
}

}  // namespace verdure::test
