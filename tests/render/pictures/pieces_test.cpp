// What is decided for a picture is decided once, and not for each of its pieces.
#include "tests/support/catch.hpp"
#include "tests/support/geotiff.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/studio.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure::test {
namespace {

constexpr std::string_view kForest = R"("forest": {"cover": {"fraction": 0.5}, "species": ["spruce"]})";

/// It is cut down the middle.
PreparedPicture inHalves(const Scene& scene, const View& view, const PlanLimits& limits = {}) {
    return {scene, view, {view.camera.sizePixels.x / 2, view.camera.sizePixels.y}, {}, limits};
}

/// The mean difference, over four columns astride the cut, from the picture drawn as one piece.
double seamOf(const Scene& scene, const View& view) {
    Studio studio;
    const auto astride = [&](const Image& image) {
        return cropped(image, {image.width() / 2 - 2, 0}, {4, image.height()});
    };
    const Frame halves = studio.renderer().draw(inHalves(scene, view));
    REQUIRE(halves.counters.at("pieces") == 2);
    return meanDifference(astride(halves.image), astride(studio.frame(scene, view).image));
}

/// A large low lake lies to the west, and a small high one to the east.
struct TwoLakes {
    TwoLakes() {
        const RasterGrid grid{.cells = {100, 100}};
        const auto east = [&](dvec2 point) { return point.x - grid.bounds().centre().x; };
        writeGeoTiff(folder / "dem.tif", grid, [&](dvec2 point) { return east(point) < 150 ? 100 : 130; });
        writeGeoTiff(folder / "classes.tif", grid, [&](dvec2 point) {
            const bool isWater = east(point) < -60 || (east(point) > 400 && east(point) < 700);
            return isWater && std::abs(point.y - grid.bounds().centre().y) < 900 ? 11 : 71;
        });
        scene = sceneOf(
            R"("elevation": {"file": "dem.tif"}, "landcover": {"file": "classes.tif", "legend": "nlcd"})",
            folder.path());
    }

    TemporaryFolder folder;
    std::shared_ptr<const Scene> scene;
};

}  // namespace

TEST_CASE("The pieces of a picture join with no seam") {
    const auto scene = sceneOf(R"("elevation": {"noise": {"high_m": 300}}, )" + std::string(kForest));
    CHECK(seamOf(*scene, viewOf(*scene, "target=0,0&distance=500&pitch=-50&width=1280&height=64&hfov=60")) <
          0.05);
}

TEST_CASE("Near grass, which reads the depths of its neighbours, has no seam either") {
    const auto scene = sceneOf("");
    CHECK(seamOf(*scene, viewOf(*scene, "eye=0,0,1.2&pitch=-30&width=320&height=120&fov=12")) < 0.05);
}

TEST_CASE("A reflection runs on across the cut between two pieces") {
    const auto scene = sceneOf(R"("elevation": {"noise": {"high_m": 300}}, "water": {"level_m": 45})");
    const View view = viewOf(
        *scene, "eye=100,600,50&eye_above=sea&heading=0&pitch=-4&width=400&height=120&cloud_cover=0.4");
    REQUIRE(inHalves(*scene, view).piece(1, {}).reflection);
    CHECK(seamOf(*scene, view) < 0.1);
}

TEST_CASE("All pieces reflect at the level that holds most of the picture's water") {
    const TwoLakes lakes;
    const View view = viewOf(*lakes.scene, "eye=501500,5100300,300&pitch=-12&width=640&height=240&hfov=70");
    const PreparedPicture picture = inHalves(*lakes.scene, view);
    const PreparedPiece west = picture.piece(0, {});
    const PreparedPiece east = picture.piece(1, {});
    REQUIRE(std::ranges::any_of(east.seen.plan->waters,
                                [](const SeenWater& water) { return water.levelMetres > 120; }));
    CHECK(west.reflection.value().mirror.levelMetres == Approx(100).margin(1));
    CHECK((!east.reflection || east.reflection->mirror.levelMetres == west.reflection->mirror.levelMetres));
}

TEST_CASE("Full HD is one large piece, which is cut in two rather than planned coarser") {
    const auto scene = sceneOf(kForest);
    const View view = viewOf(*scene, "target=0,0&distance=1500&pitch=-60&width=1920&height=1080&layer=depth");
    const PreparedPicture whole(*scene, view, kLargePiecePixels);
    REQUIRE(whole.pieceCount() == 1);

    PlanLimits limits = PlanLimits::forPiece(kLargePiecePixels);
    limits.plantPages = whole.footprint().plantPages * 3 / 4;
    const Frame halved = PreparedPicture(*scene, view, kLargePiecePixels, {}, limits).blankFrame();
    CHECK(halved.counters.at("pieces") == 2);
    CHECK(halved.counters.at("plant_coarsenings") == 0);
}

TEST_CASE("Where one piece must be coarser, or has too many meshes or blades, all give way alike") {
    const auto scene = sceneOf(R"("forest": {"cover": {"fraction": 0.2}, "species": ["spruce"]})");
    // The roll puts all the ground into one half.
    const View view = viewOf(*scene, "eye=0,0,1.5&pitch=2&roll=90&width=640&height=480");
    const PreparedPicture unlimited = inHalves(*scene, view);
    const PlanLimits limits{
        .terrainQuads = 40, .plantQuads = 400, .clumps = 4000, .meshes = 5, .bladeClumps = 10};
    const PreparedPicture picture = inHalves(*scene, view, limits);
    const DecidedPlan first = picture.piece(0, {}).seen;
    const DecidedPlan second = picture.piece(1, {}).seen;

    const auto aloneIn = [&](const DecidedPlan& piece) {
        PlanView alone = PlanView::of(view, limits);
        alone.camera = piece.plan->camera;
        return planOf(Placement(*scene, view.seed), alone)->coarsening;
    };
    REQUIRE(aloneIn(first) != aloneIn(second));
    CHECK(first.plan->coarsening == second.plan->coarsening);
    CHECK(first.plan->fadedPixelsPerMetre == second.plan->fadedPixelsPerMetre);
    CHECK(first.meshSizeClasses == second.meshSizeClasses);
    CHECK(first.meshSizeClasses < unlimited.piece(0, {}).seen.meshSizeClasses);

    const Frame frame = Studio().renderer().draw(picture);
    CHECK(frame.counters.at("plant_coarsenings") == first.plan->coarsening.plants);
    CHECK(frame.counters.at("plants_as_meshes") > 0);
    CHECK(frame.counters.at("plants_as_meshes") <= 2 * limits.meshes);
    CHECK(frame.counters.at("grass_clumps_as_blades") <= 2 * limits.bladeClumps);
}

}  // namespace verdure::test
