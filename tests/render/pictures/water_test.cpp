#include <fmt/core.h>

#include "tests/support/catch.hpp"
#include "tests/support/geotiff.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/studio.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure::test {
namespace {

/// A lake at 100 m, whose bed falls away to the south of a straight shore. A spruce stands on the bank.
class Lake {
public:
    Lake() {
        writeGeoTiff(folder_.path() / "dem.tif", RasterGrid{.cells = {60, 60}},
                     [](dvec2 point) { return 100 + 0.05 * (point.y - kShore.y); });
        scene_ = sceneOf(
            fmt::format(R"("elevation": {{"file": "dem.tif"}}, "water": {{"level_m": 100}}, "scenery": false,
                                        "plants": [{{"species": "spruce", "at": [{}, {}], "height_m": 20}}])",
                        kShore.x, kShore.y + 10),
            folder_.path());
    }

    /// Its target lies so far off the shore.
    View view(double offshoreMetres, const std::string& query) const {
        return viewOf(*scene_, fmt::format("target={},{}&{}", kShore.x, kShore.y - offshoreMetres, query));
    }
    Image picture(double offshoreMetres, const std::string& query) {
        return studio_.frame(*scene_, view(offshoreMetres, query)).image;
    }
    dvec3 treeFoot() const { return {(*scene_->groundFromCrs)(kShore + dvec2(0, 10)), 100}; }

private:
    static constexpr dvec2 kShore{500'900, 5'101'200};
    TemporaryFolder folder_;
    std::shared_ptr<const Scene> scene_;
    Studio studio_;
};

}  // namespace

TEST_CASE("The water of a silty region is brown, and that of a clear one is not") {
    const auto redOverBlueIn = [](std::string_view region) {
        const auto scene = sceneOf(fmt::format(R"("water": {{"level_m": 4}}, "region": "{}")", region));
        const vec3 colour = meanColour(
            Studio().picture(*scene, "target=0,0&distance=50&pitch=-90&width=32&height=32&sun=120,40"));
        return colour.r / colour.b;
    };
    CHECK(redOverBlueIn("sundarbans") > 1.5);
    CHECK(redOverBlueIn("alps") < 1);
}

TEST_CASE("A calm lake shows a tree upside down, as far below its surface as the tree is above") {
    Lake lake;
    const std::string query = "distance=150&pitch=-1.5&fov=24&width=160&height=200&sun=120,40";
    const Image picture = lake.picture(0, query);
    const Camera camera = lake.view(0, query).camera;
    const dvec3 tip = camera.project(lake.treeFoot() - dvec3(0, 0, 20.5));
    const std::vector<dvec2> dark = pixelsWhere(picture, [&](int x, int y) {
        return y > 115 && brightnessOf(picture.at(x, y)) < 0.7 * brightnessOf(picture.at(4, y));
    });
    REQUIRE(dark.size() > 200);
    CHECK(dark.back().x == Approx(tip.x).margin(3));
    CHECK(dark.back().y == Approx(tip.y).margin(7));
}

TEST_CASE("Water in front of the near bank reflects the sky, and none of that bank's snow") {
    constexpr dvec2 kMiddle{500'900, 5'101'200};
    const TemporaryFolder folder;
    writeGeoTiff(folder.path() / "dem.tif", RasterGrid{.cells = {60, 60}},
                 [&](dvec2 point) { return 100 + 0.04 * (glm::distance(point, kMiddle) - 300); });
    // It is summer's snow, since the lake would freeze in winter.
    const auto scene = sceneOf(R"("elevation": {"file": "dem.tif"}, "water": {"level_m": 100},
                                  "ground": {"snow_line_m": -400}, "scenery": false)",
                               folder.path());
    const View view = viewOf(*scene, fmt::format("target={},{}&distance=1500&pitch=-10&heading=0&fov=5&width="
                                                 "256&height=64&sun=180,30",
                                                 kMiddle.x, kMiddle.y));
    const Image picture = Studio().frame(*scene, view).image;
    const auto meanAlongShore = [&](double offshoreMetres) {
        constexpr int kPlaces = 20;
        double sum = 0;
        for (int place = 0; place < kPlaces; ++place) {
            const double bearing = 1.2 * place / kPlaces - 0.6;
            const dvec2 at = kMiddle + (300 - offshoreMetres) * dvec2(std::sin(bearing), -std::cos(bearing));
            const ivec2 pixel(view.camera.project({(*scene->groundFromCrs)(at), 100}));
            sum += brightnessOf(picture.clamped(pixel.x, pixel.y));
        }
        return sum / kPlaces;
    };
    const double openWater = meanAlongShore(100);
    REQUIRE(meanAlongShore(-20) > 2 * openWater);
    for (const double metres : {30, 50}) CHECK(meanAlongShore(metres) == Approx(openWater).epsilon(0.1));
}

TEST_CASE("Water reflects more at a slant, and its bed fades into blue-green with depth") {
    Lake lake;
    const std::string window = "&distance=60&heading=90&fov=2&width=16&height=16&sun=180,45";
    const vec3 deep = meanColour(lake.picture(250, "pitch=-80" + window));
    const vec3 shallow = meanColour(lake.picture(6, "pitch=-80" + window));
    CHECK(meanBrightness(lake.picture(250, "pitch=-4" + window)) > 5 * luminance(deep));
    CHECK(luminance(shallow) > 2 * luminance(deep));
    CHECK(deep.b / deep.r > 2 * shallow.b / shallow.r);
}

TEST_CASE("Ripples follow the wind and the time, and spread the sun's glitter") {
    Lake lake;
    const std::string near = "distance=12&pitch=-15&heading=90&width=96&height=64&fov=15&sun=180,45";
    CHECK((lake.picture(100, near + "&t=0") == lake.picture(100, near + "&t=1.3")));
    CHECK(meanDifference(lake.picture(100, near + "&wind_speed=6&t=0"),
                         lake.picture(100, near + "&wind_speed=6&t=1.3")) > 2);

    const std::string besideTheSun = "distance=300&pitch=-25&heading=90&width=32&height=32&fov=2&sun=90,42";
    CHECK(meanBrightness(lake.picture(200, besideTheSun + "&wind_speed=9")) >
          3 * meanBrightness(lake.picture(200, besideTheSun)));
}

TEST_CASE("Waves throw caustics on a shallow bed") {
    Lake lake;
    const std::string above =
        "projection=orthographic&pitch=-90&span=3&width=128&height=128&wind_speed=4&sun=180,";
    const auto flicker = [&](const std::string& elevation) {
        return meanDifference(lake.picture(14, above + elevation + "&t=0"),
                              lake.picture(14, above + elevation + "&t=0.4"));
    };
    CHECK(flicker("40") > 3 * flicker("-1"));
}

}  // namespace verdure::test
