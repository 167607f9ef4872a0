#include "render/frame/frame_plan.hpp"

#include "render/frame/pieces.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/geotiff.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/studio.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure::test {
namespace {

constexpr std::string_view kForest = R"("forest": {"cover": {"fraction": 0.6}, "species": ["spruce"]})";

FramePlan planFor(const Scene& scene, std::string_view query, const PlanLimits& limits = {}) {
    const View view = viewOf(scene, query);
    const Placement placement(scene, view.seed);
    return *planOf(placement, PlanView::of(view, limits));
}

std::vector<Quad> leavesOver(const FramePlan& plan, dvec2 point) {
    std::vector<Quad> leaves;
    for (const TerrainDraw& draw : plan.terrainDraws) {
        const Quad& quad = plan.terrain[draw.terrainIndex].tile->key.quad;
        if (quad.box().contains(point)) leaves.push_back(quad);
    }
    return leaves;
}

}  // namespace

TEST_CASE("One leaf covers each point in view, at a size that follows the screen, and none lies behind") {
    const FramePlan plan = planFor(*sceneOf(""), "eye=1,1,100&pitch=-5&width=640&height=360");
    for (const double metres : {301.0, 1001.0, 5001.0, 40001.0}) {
        const std::vector<Quad> leaves = leavesOver(plan, {3, metres});
        REQUIRE(leaves.size() == 1);
        const double pixels = leaves[0].sizeMetres() * plan.camera.pixelScale / metres;
        CHECK(pixels <= detailOf(Quality::Standard).quadPixels);
        CHECK(pixels > detailOf(Quality::Standard).quadPixels / 5);
    }
    CHECK(leavesOver(plan, {3, -500}).empty());
    CHECK(leavesOver(plan, {5000, 1001}).empty());
}

TEST_CASE("Land behind a ridge is culled, until the eye rises over it") {
    const TemporaryFolder folder;
    const RasterGrid grid{.cells = {64, 200}};
    writeGeoTiff(folder.path() / "dem.tif", grid, [&](dvec2 point) {
        return 200 * std::exp(-square((point.y - grid.southWest.y - 1000) / 200));
    });
    const auto scene = sceneOf(R"("elevation": {"file": "dem.tif"}, "scenery": false)", folder.path());
    const dvec2 beyond = (*scene->groundFromCrs)({500'961, 5'104'001});

    CHECK(leavesOver(planFor(*scene, "eye=500960,5100100,10&width=640&height=360"), beyond).empty());
    CHECK(leavesOver(planFor(*scene, "eye=500960,5100100,600&width=640&height=360"), beyond).size() == 1);
}

TEST_CASE("Each level of detail takes over in turn as the camera backs away") {
    const auto scene = sceneOf(kForest);
    const auto countersAt = [&](const std::string& distance) {
        return planFor(*scene, "target=0,0&pitch=-60&width=96&height=96&fov=6&distance=" + distance).counters;
    };
    CHECK(countersAt("100").at("plants_tested_as_meshes") > 0);

    const Counters cards = countersAt("600");
    CHECK(cards.at("plants") > 100);
    CHECK(cards.at("plants_tested_as_meshes") + cards.at("plants_tested_as_splats") == 0);

    const Counters both = countersAt("1700");
    CHECK(both.at("plants_tested_as_cards") == both.at("plants"));
    CHECK(both.at("plants_tested_as_splats") == both.at("plants"));

    const Counters splats = countersAt("2400");
    CHECK(splats.at("plants_tested_as_splats") == splats.at("plants"));
    CHECK(splats.at("plants_tested_as_cards") == 0);
    CHECK(splats.at("plants") > 100);
    CHECK(countersAt("8000").at("plant_quads") == 0);
}

TEST_CASE("A view past the limits is planned coarser, and says so") {
    const auto scene = sceneOf(kForest);
    constexpr std::string_view kQuery = "eye=0,0,200&pitch=-10&width=480&height=270";
    const FramePlan whole = planFor(*scene, kQuery);
    CHECK(whole.coarsening == Coarsening{});

    const FramePlan limited =
        planFor(*scene, kQuery, {.terrainQuads = 60, .plantQuads = 150, .plantPages = 300});
    CHECK(limited.terrain.size() <= 60);
    CHECK(limited.plants.pages.size() <= 300);
    CHECK(limited.coarsening.plants > 0);
    CHECK(limited.coarsening.terrain > 0);
    CHECK(limited.fadedPixelsPerMetre > whole.fadedPixelsPerMetre);
}

TEST_CASE("A plan is made once for a view, and again when anything that it depends on changes") {
    const auto scene = sceneOf(kForest);
    const auto plan = [&](const std::string& more) {
        const View view = viewOf(*scene, "eye=0,0,200&pitch=-60&width=64&height=64" + more);
        return planOf(Placement(*scene, view.seed), PlanView::of(view, {}));
    };
    const std::shared_ptr<const FramePlan> first = plan("");
    CHECK(plan("&wind_speed=9&exposure=1") == first);
    for (const char* change :
         {"&seed=2", "&sun=10,20", "&quality=draft", "&heading=1", "&fov=40", "&layer=depth"})
        CHECK(plan(change) != first);
}

TEST_CASE("A GPU draws Full HD as one piece") {
    CHECK(piecesOf({1920, 1080}, kLargePiecePixels).size() == 1);
    CHECK(piecesOf({1920, 1080}, kSmallPiecePixels).size() == 4);
}

TEST_CASE("Pieces cover a picture exactly once") {
    const ivec2 size = GENERATE(ivec2(1, 1), ivec2(1280, 720), ivec2(1281, 769), ivec2(3841, 1001));
    Grid<int> times(size, 0);
    for (const Piece& piece : piecesOf(size, kSmallPiecePixels)) {
        for (int y = 0; y < piece.sizePixels.y; ++y) {
            for (int x = 0; x < piece.sizePixels.x; ++x)
                ++times.at(piece.originPixels.x + x, piece.originPixels.y + y);
        }
    }
    CHECK(std::count(times.values().begin(), times.values().end(), 1) == size.x * size.y);
}

}  // namespace verdure::test
