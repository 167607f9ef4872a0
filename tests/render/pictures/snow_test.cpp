#include <fmt/core.h>

#include "render/core/error.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/studio.hpp"

namespace verdure::test {

TEST_CASE("The parameter snow overrides the season's snow, and auto leaves it") {
    const auto scene = sceneOf("");
    const auto snowIn = [&](const std::string& query) {
        return gpu::snowAt(viewOf(*scene, "eye=0,0&" + query).snow, 0);
    };
    CHECK(snowIn("season=winter&snow=auto") == 1);
    CHECK(snowIn("season=summer&snow=auto") == 0);
    CHECK(snowIn("season=winter&snow=0") == 0);
    CHECK(snowIn("season=summer&snow=0.5") == 0.5);
    CHECK_THROWS_AS(snowIn("snow=1.5"), InputError);
    CHECK_THROWS_AS(snowIn("snow=deep"), InputError);
}

TEST_CASE("Snow whitens a spruce wood's crowns about as much at every level of detail") {
    const auto scene = sceneOf(
        R"("size_m": 20000, "forest": {"cover": {"fraction": 1}, "species": ["spruce"], "dead_share": 0})");
    Studio studio;
    std::vector<float> reds;
    // At this slant little ground shows. The widths draw the same wood as canopy, splats and cards.
    for (const int width : {32, 96, 256}) {
        const auto redWith = [&](int snow) {
            const std::string query = fmt::format(
                "projection=orthographic&target=0,0&pitch=-20&span=300&sun=120,30&"
                "visibility=1000&layer=radiance&width={}&height={}&snow={}",
                width, width / 2, snow);
            const Grid<vec3> radiance = studio.frame(*scene, viewOf(*scene, query)).radiance;
            float sum = 0;
            for (const vec3& pixel : radiance.values()) sum += pixel.r;
            return sum / static_cast<float>(radiance.values().size());
        };
        reds.push_back(redWith(1));
        CHECK(reds.back() > 3 * redWith(0));
    }
    CAPTURE(reds);
    CHECK(std::ranges::max(reds) < 1.25 * std::ranges::min(reds));
}

TEST_CASE(
    "Deep snow buries the sticks, stones and low plants of a wood, and leaves the trees where they are") {
    const auto scene =
        sceneOf(R"("grass": [], "forest": {"cover": {"fraction": 0.5}, "species": ["spruce"]})");
    Studio studio;
    const auto frameWith = [&](double snow) {
        View view =
            viewOf(*scene, fmt::format("projection=orthographic&target=0,0&pitch=-90&span=40&width=400&"
                                       "height=400&season=winter&snow={}",
                                       snow));
        view.layers = {Layer::Depth, Layer::Class};
        return studio.frame(*scene, view);
    };
    const Frame bare = frameWith(0);
    const Frame deep = frameWith(1);
    const auto metresSunk = [&](const Frame& frame, PixelClass kind) {
        std::vector<float> drops;
        for (size_t index = 0; index < bare.labels.classes.values().size(); ++index) {
            if (bare.labels.classes.values()[index] == kind && frame.labels.classes.values()[index] == kind)
                drops.push_back(frame.labels.depthsMetres.values()[index] -
                                bare.labels.depthsMetres.values()[index]);
        }
        REQUIRE(drops.size() > 1000);
        std::ranges::sort(drops);
        return drops[drops.size() / 2];
    };
    CHECK(metresSunk(deep, PixelClass::Undergrowth) == Approx(0.39).margin(0.06));
    CHECK(metresSunk(deep, PixelClass::Foliage) == 0);
    CHECK(metresSunk(frameWith(0.3), PixelClass::Undergrowth) == 0);
    CHECK(countOf(deep, PixelClass::Undergrowth) < countOf(bare, PixelClass::Undergrowth));
}

TEST_CASE("Sunlit snow lights the shaded side of a trunk, and does not cling to it") {
    const auto scene =
        sceneOf(R"("grass": [], "forest": {"cover": {"fraction": 0}, "species": ["oak"], "undergrowth": 0},
                                  "plants": [{"species": "pine", "at": [0, 0], "height_m": 25}])");
    Studio studio;
    const auto barkWith = [&](int snow) {
        const std::string query = fmt::format(
            "eye=0,-4,1.2&heading=0&pitch=0&fov=2.5&width=32&height=32&sun=0,30&layer=radiance&snow={}",
            snow);
        std::vector<float> lights;
        const Frame frame = studio.frame(*scene, viewOf(*scene, query));
        std::ranges::transform(frame.radiance.values(), std::back_inserter(lights), luminance);
        return lights;
    };
    const std::vector<float> bare = barkWith(0);
    std::vector<float> gains = barkWith(1);
    std::ranges::transform(gains, bare, gains.begin(), std::divides());
    std::ranges::sort(gains);
    const float median = gains[gains.size() / 2];
    CHECK(median > 1.5);
    // Snow is over five times as bright as bark, so a fleck of it would stand out.
    CHECK(gains.back() < 2 * median);
}

TEST_CASE("In winter a lake freezes, and the sea does not") {
    const int levelMetres = GENERATE(0, 400);
    const auto scene = sceneOf(
        fmt::format(R"("elevation": {{"noise": {{"low_m": {}, "high_m": {}}}}}, "water": {{"level_m": {}}})",
                    levelMetres - 40, levelMetres - 20, levelMetres));
    Studio studio;
    const std::string view = "eye=0,0,300&pitch=-70&width=32&height=32&sun=180,25&season=winter";
    const double gain = meanBrightness(studio.picture(*scene, view)) /
                        meanBrightness(studio.picture(*scene, view + "&snow=0"));
    CAPTURE(levelMetres, gain);
    CHECK((levelMetres > 0 ? gain > 5 : gain == Approx(1).epsilon(0.01)));
}

}  // namespace verdure::test
