#include "render/core/text.hpp"
#include "render/plants/pattern.hpp"
#include "render/plants/placement.hpp"
#include "render/scene/data_alone.hpp"
#include "render/scene/land/region_map.hpp"
#include "render/terrain/cover_field.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/land_field.hpp"
#include "render/terrain/parcels.hpp"
#include "render/terrain/terrain_tile.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/studio.hpp"
#include "tests/support/tree_folder.hpp"

namespace verdure::test {
namespace {

/// Classes of WorldCover.
constexpr double kCropland = 40, kBuiltUp = 50, kWetland = 90, kMangroves = 95;

std::shared_ptr<const Scene> allOf(const SceneFolder& folder, double landClass, const std::string& region) {
    folder.write("classes.tif", [&](dvec2) { return landClass; });
    return folder.classed("worldcover", fmt::format(R"("region": "{}")", region));
}

const std::vector<dvec2> kTransect = pointsAlong({-900, -700}, {900, 800}, 2000);

template <typename Holds>
double shareOfLand(const Scene& scene, Holds holds) {
    return static_cast<double>(std::ranges::count_if(landAt(scene, kTransect, 0), holds)) /
           static_cast<double>(kTransect.size());
}

/// Those of one layer on a square of about 500 m.
std::vector<Plant> plantsOf(const Scene& scene, PlantLayer layer, dvec2 corner = dvec2(0), int quads = 8) {
    const Placement placement(scene, 1);
    const Quad first = Quad::containing(corner, kPlantLevel);
    std::vector<Plant> plants;
    for (int index = 0; index < quads * quads; ++index) {
        for (const SitedPlant& sited :
             placement.plantsIn(layer, {kPlantLevel, first.x + index % quads, first.y + index / quads}))
            plants.push_back(sited.plant);
    }
    return plants;
}

std::string plotOf(int side, ivec2 corner = {0, 0}) {
    std::string text = "x,y,species,height\n";
    for (int index = 0; index < side * side; ++index)
        text +=
            fmt::format("{},{},spruce,20\n", corner.x + 5 * (index % side), corner.y + 5 * (index / side));
    return text;
}

}  // namespace

TEST_CASE("A parcel's border is where its neighbour begins") {
    const Fields fields{120, 0, GENERATE(true, false)};
    int borders = 0;
    for (size_t step = 1; step < kTransect.size(); ++step) {
        const Parcel before = parcelAt(kTransect[step - 1], fields, 1);
        const Parcel after = parcelAt(kTransect[step], fields, 1);
        if (before.id == after.id) continue;
        ++borders;
        CHECK(std::max(before.borderMetres, after.borderMetres) < 1.5);
    }
    CHECK(borders > 15);
}

TEST_CASE("Cropland is fields with margins, and has hedges where its region does") {
    const SceneFolder folder;
    const auto hedged = allOf(folder, kCropland, "atlantic-hedgerows");
    CHECK(shareOfLand(*hedged, [](const Land& land) { return land.crop == 1; }) == Approx(0.9).margin(0.07));
    CHECK(shareOfLand(*hedged, [](const Land& land) { return land.hedge > 0.5; }) > 0.01);
    const std::vector<Plant> bushes = plantsOf(*hedged, PlantLayer::Scrub);
    CHECK(bushes.size() > 500);
    const auto inCrop = [&](const Plant& plant) {
        return landAt(*hedged, {&plant.ground, 1}, 0).front().crop == 1;
    };
    CHECK(std::ranges::count_if(bushes, inCrop) < std::ssize(bushes) / 4);

    const auto open = allOf(folder, kCropland, "colorado-plateau");
    CHECK(shareOfLand(*open, [](const Land& land) { return land.hedge > 0; }) == 0);
    CHECK(plantsOf(*open, PlantLayer::Forest).empty());
}

TEST_CASE("Fields are green in early summer, and ripe or ploughed in autumn") {
    const SceneFolder folder;
    const auto scene = allOf(folder, kCropland, "central-europe");
    Studio studio;
    const auto greennessIn = [&](const std::string& season) {
        const vec3 colour = meanColour(studio.picture(
            *scene, "target=500000,5100960&pitch=-90&distance=1500&width=48&height=48&season=" + season));
        return colour.g / colour.r;
    };
    CHECK(greennessIn("spring") > 1.25 * greennessIn("autumn"));
}

TEST_CASE("A town is paved, and has the region's garden trees off its streets") {
    const SceneFolder folder;
    const auto town = allOf(folder, kBuiltUp, "central-europe");
    CHECK(shareOfLand(*town, [](const Land& land) { return land.paved > 0.5; }) == Approx(0.65).margin(0.15));
    const std::vector<Plant> trees = plantsOf(*town, PlantLayer::Forest);
    CHECK(trees.size() > 50);
    for (const Plant& tree : trees) {
        const Species& species = town->species[tree.species];
        REQUIRE((species.kind == PlantKind::Snag || town->regions->only()->gardens.contains(species.name)));
    }
    CHECK(plantsOf(*town, PlantLayer::Undergrowth, {}, 2).empty());
}

TEST_CASE("Wetland has pools and reed beds, and mangroves stand in the water") {
    const SceneFolder folder;
    const auto shareInWater = [](const Scene& scene, std::span<const dvec2> points) {
        return static_cast<double>(std::ranges::count_if(waterDepths(scene, points, 0),
                                                         [](float depth) { return depth > 0; })) /
               static_cast<double>(points.size());
    };
    const auto marsh = allOf(folder, kWetland, "central-europe");
    CHECK(shareInWater(*marsh, kTransect) == Approx(0.2).margin(0.1));
    const auto isReed = [&](const Plant& plant) { return marsh->species[plant.species].name == "reed"; };
    CHECK(std::ranges::count_if(plantsOf(*marsh, PlantLayer::Scrub, {}, 3), isReed) > 1000);

    const auto swamp = allOf(folder, kMangroves, "sundarbans");
    std::vector<dvec2> feet;
    for (const Plant& tree : plantsOf(*swamp, PlantLayer::Forest, {}, 4)) {
        if (swamp->species[tree.species].name == "mangrove") feet.push_back(tree.ground);
    }
    REQUIRE(feet.size() > 500);
    CHECK(shareInWater(*swamp, feet) > 0.4);
    folder.write("dem.tif", [](dvec2 at) { return at.x < 0 ? 2.3 : 25.3; });
    const auto surveyed = folder.classed("worldcover", kDem);
    CHECK(groundHeight(*surveyed, {-500, 0}) == Approx(0).margin(0.01));
    CHECK(groundHeight(*surveyed, {500, 0}) == Approx(25.3).margin(0.01));
}

TEST_CASE("Woods like a plot's go on round it, in pictures only") {
    const TreeFolder folder;
    const auto plot = folder.listed(plotOf(12));
    const std::vector<Plant> around = plantsOf(*plot, PlantLayer::Forest, {64, 0}, 1);
    CHECK(around.size() > 50);
    const Plant tallest =
        std::ranges::max(around, {}, [](const Plant& plant) { return plant.size.heightMetres; });
    CHECK(tallest.size.heightMetres == Approx(25).margin(8));
    for (const Plant& tree : plantsOf(*plot, PlantLayer::Forest, {-64, -64}, 2))
        REQUIRE((tree.listed || std::max(std::abs(tree.ground.x), std::abs(tree.ground.y)) > 27.5));

    CHECK(plantRowsOf(*plot).size() == 144);
    CHECK(plantsOf(*dataAloneOf(*plot), PlantLayer::Forest, {64, 0}, 1).empty());
    CHECK(
        plantsOf(*folder.listed(plotOf(12), R"("scenery": false)"), PlantLayer::Forest, {64, 0}, 1).empty());
    CHECK(plantsOf(*folder.listed(plotOf(3)), PlantLayer::Forest, {64, 0}, 1).empty());
}

TEST_CASE("Round a plot on a mountain, woods end at the tree line, and the plot has its own edge") {
    const TreeFolder folder;
    folder.write("dem.tif", [](dvec2 at) { return 2300 + 0.7 * at.x; });
    const auto scene =
        folder.listed(plotOf(12, {499'500, 5'100'900}), kDem + R"(, "region": "alps", )" + kUtm);
    CHECK(scene->file.forest.treeLineMetres < 2400);
    CHECK(plantsOf(*scene, PlantLayer::Forest, {-640, 0}, 1).size() > 50);
    CHECK(plantsOf(*scene, PlantLayer::Forest, {640, 0}, 2).empty());
    const auto isInside = [&](dvec2 point) {
        return makeTerrainTile(*scene, {0, Quad::containing(point, kPlantLevel + 2)}).surface.at(32, 32).a >
               128;
    };
    CHECK(isInside({-470, -30}));
    CHECK_FALSE(isInside({-300, -30}));
}

TEST_CASE("A hillside goes on beyond its DEM, and is no pedestal") {
    SceneFolder folder;
    folder.grid.cellSize = 2;
    folder.write("dem.tif", [](dvec2 at) { return 500 + 0.2 * at.x; });
    const auto scene = sceneOf(kDem, folder.path());
    CHECK(groundHeight(*scene, {130, 0}) > groundHeight(*scene, {62, 0}) + 5);
    CHECK(groundHeight(*scene, {-130, 0}) < groundHeight(*scene, {-62, 0}) - 5);
    CHECK(std::abs(groundHeight(*scene, {20'000, 0}) - 500) < 150);
}

TEST_CASE("The edge of the data is drawn only when it is asked for") {
    const SceneFolder folder;
    folder.write("dem.tif", [](dvec2) { return 500; });
    const auto scene = sceneOf(kDem + R"(, "region": "central-europe")", folder.path());
    Studio studio;
    const auto orangeIn = [&](const std::string& more) {
        const Image picture = studio.picture(
            *scene,
            "target=500000,5100960&pitch=-90&projection=orthographic&span=3840&width=64&height=64" + more);
        return pixelsWhere(picture,
                           [&](int x, int y) { return picture.at(x, y).r > picture.at(x, y).g + 50; });
    };
    CHECK(orangeIn("").empty());
    const std::vector<dvec2> line = orangeIn("&data_edge=line");
    CHECK(line.size() > 120);
    for (const dvec2 pixel : line)
        REQUIRE(std::max(std::abs(pixel.x - 32), std::abs(pixel.y - 32)) == Approx(16).margin(3));
}

}  // namespace verdure::test
