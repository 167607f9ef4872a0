// A picture is a pure function of the scene and the request.
#include "render/bake/bake_cache.hpp"
#include "render/gl/program.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/no_room.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/studio.hpp"

namespace verdure::test {
namespace {

std::shared_ptr<const Scene> hills() {
    return sceneOf(
        R"("elevation": {"noise": {"high_m": 300}}, "forest": {"cover": {"fraction": 0.5}, "species": ["spruce"]})");
}

DrawingPolicy asTriangles(gl::Submission submission) {
    return {.submission = submission, .prefersCompute = false, .spareTiles = SpareSlots::Few};
}

const std::string kNear = "target=0,0,12&distance=70&pitch=-20&width=192&height=128&fov=16&cloud_cover=0.3";
const std::string kWindy = kNear + "&wind_speed=9&t=2&metering=auto";

}  // namespace

TEST_CASE("Bytes are equal whatever came before, and with tiny caches") {
    const auto scene = hills();
    const auto other = sceneOf(R"("forest": {"cover": {"fraction": 0.3}, "species": ["birch"]})");
    const Image first = Studio().picture(*scene, kWindy);
    REQUIRE(meanBrightness(first) > 0.01);

    const auto noRoom = GENERATE(false, true) ? std::make_unique<NoRoomToCache>() : nullptr;
    Studio studio;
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
    const Frame stepwise = Studio(asTriangles(gl::Submission::Stepwise)).frame(*scene, view);
    const Frame streamed = Studio(asTriangles(gl::Submission::Streamed)).frame(*scene, view);
    REQUIRE(meanBrightness(cropped(stepwise.image, {1300, 0}, {100, 48})) > 0.01);
    CHECK((streamed.image == stepwise.image));
    CHECK(streamed.stageMilliseconds.at("gpu") >= streamed.stageMilliseconds.at("gpu_plants"));
    CHECK_FALSE(stepwise.stageMilliseconds.contains("gpu"));
}

TEST_CASE("Leaves, cards and grass are cut out alike by the alpha test and, as on a GPU, by discarding") {
    const auto scene = hills();
    const View view = viewOf(*scene, "eye=0,0,1&pitch=0&width=160&height=120&fov=30");
    const auto draw = [&](gl::Submission submission) {
        Studio studio(asTriangles(submission));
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

TEST_CASE("A picture whose models were just baked is the one that their files give") {
    const auto scene = hills();
    const View view = viewOf(*scene, "target=0,0,12&distance=70&pitch=-3&width=192&height=128&fov=16");
    const auto drawWithEmptyCaches = [&] {
        { const NoRoomToCache forAMoment; }
        return Studio().frame(*scene, view);
    };
    std::filesystem::remove_all(BakeCache::defaultFolder());  // This is a temporary one: see main.cpp.
    const Frame baked = drawWithEmptyCaches();
    REQUIRE_FALSE(std::filesystem::is_empty(BakeCache::defaultFolder()));
    const Frame read = drawWithEmptyCaches();
    REQUIRE(read.counters.at("plants_as_meshes") > 0);
    REQUIRE(read.counters.at("plants") > 2 * read.counters.at("plants_as_meshes"));
    CHECK((baked.image == read.image));
    CHECK(baked.counters == read.counters);
}

TEST_CASE("A render that runs out of time leaves the renderer as good as new") {
    const auto scene = hills();
    const PreparedPicture picture(*scene, viewOf(*scene, kWindy), kSmallPiecePixels);
    const Image expected = Studio().renderer().draw(picture).image;
    const Deadline passed{Deadline::Clock::now()};
    Studio studio;
    // The first runs out when the models have their slots, but nothing is in those yet.
    CHECK_THROWS_AS(studio.renderer().draw(picture, passed), DeadlineError);
    CHECK((studio.renderer().draw(picture).image == expected));

    // The second runs out when other tiles have been stored, and the first pass is about to start.
    const PreparedPicture other(*scene, viewOf(*scene, kWindy + "&heading=20&seed=1"), kSmallPiecePixels);
    studio.renderer().draw(other);
    CHECK_THROWS_AS(studio.renderer().draw(picture, passed), DeadlineError);
    CHECK((studio.renderer().draw(picture).image == expected));
}

TEST_CASE("With no wind, t changes nothing; with wind, it moves the trees") {
    const auto scene = hills();
    Studio studio;
    CHECK((studio.picture(*scene, kNear + "&wind_speed=0&t=0") ==
           studio.picture(*scene, kNear + "&wind_speed=0&t=37.3")));
    CHECK(meanDifference(studio.picture(*scene, kWindy),
                         studio.picture(*scene, kNear + "&wind_speed=9&t=3")) > 1);
}

}  // namespace verdure::test
