#include <fmt/core.h>

#include "render/scene/edits/edit_reader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/studio.hpp"

namespace verdure::test {
namespace {

std::shared_ptr<const Scene> oakWood() {
    return sceneOf(R"("forest": {"cover": {"fraction": 0.8}, "species": ["oak"], "dead_share": 0})");
}

/// Of a beech that is planted at the origin, from close by, under a sun at the zenith.
double brightnessOfBark(Studio& studio, const std::shared_ptr<const Scene>& land, int headingDegrees,
                        double heightMetres) {
    const Argument beech{
        "edits",
        R"([{"op": "plant", "at": [0, 0], "species": "beech", "height": 30, "dbh": 80, "seed": 1}])"};
    const std::string view =
        fmt::format("target=0,0,{}&heading={}&pitch=0&distance=1.2&fov=20", heightMetres, headingDegrees);
    return meanBrightness(studio.picture(*withEdits(land, beech, 1), view + "&width=24&height=24&sun=0,90"));
}

}  // namespace

TEST_CASE("The sky is blue by day, red towards a setting sun, and dark but not black at night") {
    const auto scene = sceneOf("");
    Studio studio;
    const std::string sky = "eye=0,0&width=48&height=16&fov=8&heading=270";
    const vec3 day = meanColour(studio.picture(*scene, sky + "&pitch=35&sun=150,50"));
    const vec3 sunset = meanColour(studio.picture(*scene, sky + "&pitch=4&sun=280,1"));
    const vec3 night = meanColour(studio.picture(*scene, sky + "&pitch=35&sun=0,-30"));
    CHECK(day.b > 2 * day.r);
    CHECK(sunset.r > 1.2 * sunset.b);
    CHECK(night.b > 0.001);
    CHECK(luminance(night) < 0.1 * luminance(day));
}

TEST_CASE("Haze pales and blues a far forest, and exposure brightens it") {
    const auto scene = oakWood();
    Studio studio;
    const std::string far = "target=0,0&distance=12000&pitch=-5&width=32&height=16&fov=3&sun=120,45";
    const vec3 clear = meanColour(studio.picture(*scene, far + "&visibility=200"));
    const vec3 hazy = meanColour(studio.picture(*scene, far + "&visibility=25"));
    CHECK(luminance(hazy) > 1.3 * luminance(clear));
    const vec3 near =
        meanColour(studio.picture(*scene, "target=0,0&distance=500&width=32&height=16&fov=3&sun=120,45"));
    CHECK(hazy.b / hazy.g > 1.5 * near.b / near.g);
    CHECK(meanBrightness(studio.picture(*scene, far + "&visibility=200&exposure=1")) >
          1.5 * luminance(clear));
}

TEST_CASE("An orthographic camera that stands back only to clear the hills sees no more haze for that") {
    const auto scene =
        sceneOf(R"("elevation": {"noise": {"high_m": 30}}, "plants": [{"species": "spruce", "at": [0, 0]}])");
    Studio studio;
    const auto blueAt = [&](const std::string& stand) {
        const std::string view = "target=0,0,12&pitch=-3&projection=orthographic&span=3&width=16&height=16";
        return meanColour(studio.picture(*scene, view + stand)).b;
    };
    const float near = blueAt("&distance=60");
    CHECK(blueAt("") - near < 0.25 * (blueAt("&distance=2000") - near));
}

TEST_CASE("Radiance ignores exposure, and orders pixels as the picture does") {
    const auto scene = oakWood();
    Studio studio;
    const auto frameAt = [&](int stops) {
        View view = viewOf(*scene, fmt::format("eye=0,0,60&pitch=-8&width=64&height=48&exposure={}", stops));
        view.layers = {Layer::Color, Layer::Radiance};
        return studio.frame(*scene, view);
    };
    const Frame usual = frameAt(0);
    const Frame darker = frameAt(-2);
    CHECK(meanBrightness(darker.image) < 0.5 * meanBrightness(usual.image));
    CHECK((darker.radiance == usual.radiance));

    const vec3 sky = usual.radiance.at(32, 1);
    const vec3 wood = usual.radiance.at(32, 46);
    CHECK(sky.b > sky.r);
    CHECK(wood.g > wood.b);
    CHECK(sky.g > wood.g);
}

TEST_CASE("Clouds shade about their share of the land") {
    const auto scene = sceneOf(R"("size_m": 40000)");
    Studio studio;
    const std::string above =
        "projection=orthographic&target=0,0&pitch=-90&span=26000&width=96&height=96&sun=180,60&visibility="
        "300";
    const Image clear = studio.picture(*scene, above);
    const Image cloudy = studio.picture(*scene, above + "&cloud_cover=0.4");
    double shaded = 0;
    for (size_t index = 0; index < clear.values().size(); ++index)
        shaded += brightnessOf(cloudy.values()[index]) < 0.9 * brightnessOf(clear.values()[index]) ? 1 : 0;
    CHECK(shaded / square(96) == Approx(0.4).margin(0.1));
}

TEST_CASE("Level land casts no shadow on itself under a sun at the zenith") {
    const auto scene = sceneOf(R"("size_m": 40000)");
    Studio studio;
    const std::string above =
        "projection=orthographic&target=0,0&pitch=-90&span=26000&width=32&height=32&sun=180,";
    CHECK(meanBrightness(studio.picture(*scene, above + "90")) ==
          Approx(meanBrightness(studio.picture(*scene, above + "88"))).epsilon(0.02));
}

TEST_CASE("A forest is brightest with the sun behind the camera") {
    const auto scene = oakWood();
    Studio studio;
    const std::string view = "target=0,0&pitch=-30&width=48&height=48&fov=3&visibility=300&distance=" +
                             std::to_string(GENERATE(700, 9000));
    CHECK(meanBrightness(studio.picture(*scene, view + "&sun=180,30")) >
          1.2 * meanBrightness(studio.picture(*scene, view + "&sun=90,30")));
}

TEST_CASE("In a wood a trunk has a bright side, a dark side and a dark foot; in the open it has not") {
    const bool inWood = GENERATE(true, false);
    const auto land = inWood ? oakWood() : sceneOf("");
    Studio studio;
    std::vector<double> sides;
    double footOverSide = 0;
    for (const int heading : {0, 90, 180, 270}) {
        sides.push_back(brightnessOfBark(studio, land, heading, 2));
        footOverSide += brightnessOfBark(studio, land, heading, 0.45) / sides.back() / 4;
    }
    const double contrast = std::ranges::max(sides) / std::ranges::min(sides);
    CAPTURE(inWood, contrast, footOverSide);
    CHECK((contrast > 1.75) == inWood);
    CHECK((footOverSide < 0.6) == inWood);
}

TEST_CASE("A shadow that is thinner than a pixel shows about as much wherever it falls") {
    const auto bare = sceneOf("");
    const Argument spruce{"edits", R"([{"op": "plant", "at": [0, 0], "species": "spruce", "height": 25}])"};
    const auto shaded = withEdits(bare, spruce, 1);
    Studio studio;
    std::vector<double> darkenings;
    for (int step = 0; step < 4; ++step) {  // A pixel is 0.1° high, and 11 m long on the ground.
        const std::string view = fmt::format(
            "eye=25,-200,6.5&heading=0&pitch={}&fov=1.6&width=16&height=16&sun=270,25", -1.85 + 0.025 * step);
        darkenings.push_back(1 - meanBrightness(studio.picture(*shaded, view)) /
                                     meanBrightness(studio.picture(*bare, view)));
    }
    CAPTURE(darkenings);
    CHECK(std::ranges::min(darkenings) > 0.5 * std::ranges::max(darkenings));
}

TEST_CASE("From close by, flecks of sun have soft edges, and do not show the shadow map's texels") {
    Studio studio;
    const auto snowBehindPineAt = [&](int east) {
        const auto scene = sceneOf(fmt::format(
            R"("grass": [], "plants": [{{"species": "pine", "at": [{}, 0], "height_m": 25}}])", east));
        return studio.picture(*scene,
                              "projection=orthographic&target=0,20&pitch=-90&span=1&width=256&height=256&"
                              "sun=180,45&season=winter&snow=1&metering=fixed");
    };
    const Image open = snowBehindPineAt(90);
    const Image shaded = snowBehindPineAt(0);
    const auto lightAt = [&](int x, int y) {
        return brightnessOf(shaded.at(x, y)) / brightnessOf(open.at(x, y));
    };
    std::vector<float> lights;
    float largestStep = 0;
    for (int y = 0; y < 256; ++y) {
        for (int x = 1; x < 256; ++x) {
            lights.push_back(lightAt(x, y));
            largestStep = std::max(largestStep, std::abs(lights.back() - lightAt(x - 1, y)));
        }
    }
    REQUIRE(std::ranges::max(lights) - std::ranges::min(lights) > 0.6);
    CHECK(largestStep < 0.16);
}

TEST_CASE("Seasons turn an oak wood, bare it, and bring snow, near and far") {
    const auto scene = oakWood();
    Studio studio;
    const std::string above =
        "projection=orthographic&target=0,0&pitch=-90&width=64&height=64&sun=180,45&span=" +
        std::to_string(GENERATE(100, 3000));
    const vec3 summer = meanColour(studio.picture(*scene, above + "&season=summer"));
    const vec3 autumn = meanColour(studio.picture(*scene, above + "&season=autumn"));
    CHECK(summer.g > 1.2 * summer.r);
    CHECK(autumn.r > autumn.g);
    CHECK(meanBrightness(studio.picture(*scene, above + "&season=spring")) > 1.1 * luminance(summer));
    CHECK(meanBrightness(studio.picture(*scene, above + "&season=winter")) > 2 * luminance(summer));
    CHECK(meanCover(studio.picture(*scene, above + "&season=winter&layer=cover")) < 0.55);
}

TEST_CASE("A background replaces the sky and nothing else") {
    const auto scene = sceneOf("");
    Studio studio;
    const std::string view = "eye=0,0&width=16&height=32";
    const Image plain = studio.picture(*scene, view + "&background=3366CC");
    const Image cutOut = studio.picture(*scene, view + "&background=transparent");
    CHECK(plain.at(8, 2) == u8vec4(0x33, 0x66, 0xcc, 255));
    CHECK(cutOut.at(8, 2).a == 0);
    CHECK(cutOut.at(8, 30) == studio.picture(*scene, view).at(8, 30));
}

}  // namespace verdure::test
