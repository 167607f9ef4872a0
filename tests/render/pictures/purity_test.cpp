// A picture is a pure function of the scene and the request.
#include "render/bake/bake_cache.hpp"
#include "render/frame/pieces.hpp"
#include "render/gl/program.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/studio.hpp"

namespace verdure::test {
namespace {

std::shared_ptr<const Scene> hills() {
    return sceneOf(
        R"("elevation": {"noise": {"high_m": 300}}, "forest": {"cover": {"fraction": 0.5}, "species": ["spruce"]})");
}

const std::string kNear = "target=0,0,12&distance=70&pitch=-20&width=192&height=128&fov=16&cloud_cover=0.3";
const std::string kWindy = kNear + "&wind_speed=9&t=2";

}  // namespace

TEST_CASE("Bytes are equal whatever came before, and with tiny caches") {
    const auto scene = hills();
    const auto other = sceneOf(R"("forest": {"cover": {"fraction": 0.3}, "species": ["birch"]})");
    const Image first = Studio().picture(*scene, kWindy);
    REQUIRE(meanBrightness(first) > 0.01);

    Studio studio(GENERATE(CacheBudgets{}, CacheBudgets{1, 1, 1}));
    studio.picture(*other, "eye=0,0&width=64&height=80&season=winter&quality=draft");
    studio.picture(*scene, "target=50,0&distance=400&width=100&height=60&sun=90,10&seed=5");
    CHECK((studio.picture(*scene, kWindy) == first));
    CHECK((studio.picture(*scene, kWindy) == first));
}

TEST_CASE(
    "Commands streamed as to a GPU draw the same pieces as stepwise ones, and report the device's time") {
    const auto scene = hills();
    const View view =
        viewOf(*scene, "target=0,0,12&distance=300&pitch=-10&width=1400&height=48&wind_speed=9");
    const Frame stepwise = Studio({}, gl::Submission::Stepwise).frame(*scene, view);
    const Frame streamed = Studio({}, gl::Submission::Streamed).frame(*scene, view);
    REQUIRE(meanBrightness(cropped(stepwise.image, {1300, 0}, {100, 48})) > 0.01);
    CHECK((streamed.image == stepwise.image));
    CHECK(streamed.stageMilliseconds.contains("gpu"));
    CHECK_FALSE(stepwise.stageMilliseconds.contains("gpu"));
}

TEST_CASE("Leaves, cards and grass are cut out alike by the alpha test and, as on a GPU, by discarding") {
    const auto scene = hills();
    const View view = viewOf(*scene, "eye=0,0,1&pitch=0&width=160&height=120&fov=30");
    const auto draw = [&](gl::Submission submission) {
        Studio studio({}, submission);
        return std::pair(studio.frame(*scene, view), gl::hasAlphaTest());
    };
    const auto [frame, alphaTested] = draw(gl::Submission::Stepwise);
    const auto [discarded, alsoAlphaTested] = draw(gl::Submission::Streamed);
    REQUIRE(alphaTested == gl::Context({}).device().software);
    REQUIRE_FALSE(alsoAlphaTested);
    for (const char* counter : {"plants_as_meshes", "plants_tested_as_cards", "grass_clumps"})
        REQUIRE(frame.counters.at(counter) > 0);
    CHECK((frame.image == discarded.image));
}

TEST_CASE("A first picture, rehearsed while its models are baked, is the one that their files give") {
    const auto scene = hills();
    const View view = viewOf(*scene, "target=0,0,12&distance=70&pitch=-3&width=192&height=128&fov=16");
    std::filesystem::remove_all(BakeCache::defaultFolder());  // A temporary one: see main.cpp.
    const Frame baked = Studio().frame(*scene, view);
    const Frame read = Studio().frame(*scene, view);
    REQUIRE(read.counters.at("plants_as_meshes") > 0);
    REQUIRE(read.counters.at("plants") > 2 * read.counters.at("plants_as_meshes"));
    REQUIRE(baked.stageMilliseconds.contains("bake"));
    REQUIRE_FALSE(read.stageMilliseconds.contains("bake"));
    CHECK((baked.image == read.image));
    CHECK(baked.counters == read.counters);
}

TEST_CASE("A render that runs out of time leaves the renderer as good as new") {
    const auto scene = hills();
    const Image expected = Studio().picture(*scene, kWindy);
    Studio studio;
    CHECK_THROWS_AS(studio.frame(*scene, viewOf(*scene, kWindy), {Deadline::Clock::now()}), DeadlineError);
    CHECK((studio.picture(*scene, kWindy) == expected));
}

TEST_CASE("With no wind, t changes nothing; with wind, it moves the trees") {
    const auto scene = hills();
    Studio studio;
    CHECK((studio.picture(*scene, kNear + "&wind_speed=0&t=0") ==
           studio.picture(*scene, kNear + "&wind_speed=0&t=37.3")));
    CHECK(meanDifference(studio.picture(*scene, kWindy),
                         studio.picture(*scene, kNear + "&wind_speed=9&t=3")) > 1);
}

TEST_CASE("The pieces of a large picture join with no seam") {
    const auto scene = hills();
    Studio studio;
    View view = viewOf(*scene, "target=0,0&distance=500&pitch=-50&width=1400&height=64&hfov=60");
    const Image whole = studio.frame(*scene, view).image;
    const ivec2 join = piecesOf(view.camera.sizePixels).at(1).originPixels;
    view.camera =
        view.camera.window({0, 0}, {join.x + 40, 64});  // From the same corner, for the same dither.
    REQUIRE(piecesOf(view.camera.sizePixels).size() == 1);
    const auto astride = [&](const Image& image) { return cropped(image, join - ivec2(2, 0), {4, 64}); };
    CHECK(meanDifference(astride(whole), astride(studio.frame(*scene, view).image)) < 0.05);
}

}  // namespace verdure::test
