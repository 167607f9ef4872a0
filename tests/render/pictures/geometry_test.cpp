// Things stand, and cast shadows, where the numbers say.
#include <fmt/core.h>
#include <numeric>

#include "render/terrain/height_field.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/geotiff.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/studio.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure::test {
namespace {

constexpr double kTreeMetres = 20;

std::shared_ptr<const Scene> loneTree(std::string_view species, std::string_view more = "",
                                      dvec2 at = dvec2(0)) {
    return sceneOf(fmt::format(
        R"("grass": [], "plants": [{{"species": "{}", "at": [{}, {}], "height_m": {}, "openness": 0, "variant": 0}}]{})",
        species, at.x, at.y, kTreeMetres, more));
}

Box2 boundsOfPlants(const Image& cover) {
    Box2 bounds;
    for (const dvec2 pixel : pixelsWhere(cover, [&](int x, int y) { return cover.at(x, y).r > 60; }))
        bounds.add(pixel);
    return bounds;
}

/// The ground points, in a view from straight above, that are much darker than they are with no plants.
std::vector<dvec2> shadedGround(Studio& studio, const Scene& scene, const std::string& query) {
    const Image shaded = studio.picture(scene, query);
    const Image lit = studio.picture(*sceneOf(R"("grass": [])"), query);
    std::vector<dvec2> points = pixelsWhere(
        lit, [&](int x, int y) { return brightnessOf(shaded.at(x, y)) < 0.8 * brightnessOf(lit.at(x, y)); });
    const Camera camera = viewOf(scene, query).camera;
    for (dvec2& point : points) point = camera.unproject(point, 1);
    return points;
}

}  // namespace

TEST_CASE("A tree's shadow has the length and direction that the sun gives") {
    const dvec2 sun = GENERATE(dvec2(135, 45), dvec2(260, 20));
    const int span = GENERATE(130, 30);  // As a card, and as a mesh that is out of view.
    const dvec2 tip = -kTreeMetres / std::tan(glm::radians(sun.y)) *
                      dvec2(std::sin(glm::radians(sun.x)), std::cos(glm::radians(sun.x)));
    const dvec2 centre = span < 100 ? tip : dvec2(0);
    Studio studio;
    const std::vector<dvec2> shaded = shadedGround(
        studio, *loneTree("spruce"),
        fmt::format("projection=orthographic&target={},{}&pitch=-90&span={}&width=200&height=200&sun={},{}",
                    centre.x, centre.y, span, sun.x, sun.y));
    REQUIRE(shaded.size() > 30);
    const dvec2 farthest = *std::max_element(
        shaded.begin(), shaded.end(), [](dvec2 a, dvec2 b) { return glm::length(a) < glm::length(b); });
    CHECK(glm::length(farthest) == Approx(glm::length(tip)).epsilon(0.08));
    CHECK(glm::degrees(std::acos(glm::dot(glm::normalize(farthest), glm::normalize(tip)))) < 3);
}

TEST_CASE("A ridge shades the land as far as the sun's height says") {
    const TemporaryFolder folder;
    const RasterGrid grid{.cells = {200, 40}};
    constexpr double kCrest = 501'005;
    writeGeoTiff(folder.path() / "dem.tif", grid,
                 [&](dvec2 point) { return std::max(0.0, 300 - 0.5 * std::abs(point.x - kCrest)); });
    const auto scene = sceneOf(R"("elevation": {"file": "dem.tif"}, "scenery": false)", folder.path());
    const double edge = kCrest + 300 / std::tan(glm::radians(10.0));
    Studio studio;
    const auto brightnessAt = [&](double x) {
        return meanBrightness(studio.picture(
            *scene,
            fmt::format(
                "projection=orthographic&target={},5100600&pitch=-90&span=60&width=32&height=32&sun=270,10",
                x)));
    };
    CHECK(brightnessAt(edge - 250) < 0.6 * brightnessAt(edge + 250));
}

TEST_CASE("A trunk meets the ground, on a slope too, as a mesh and as a card") {
    const auto scene = loneTree("pine", R"(, "elevation": {"noise": {"high_m": 900, "wavelength_m": 2000}})");
    const double distance = GENERATE(25, 900);
    Studio studio;
    const View view =
        viewOf(*scene, fmt::format("target=0,0,1&distance={}&pitch=-35&width=96&height=96&fov={}&layer=cover",
                                   distance, distance < 100 ? 8 : 6));
    const Frame frame = studio.frame(*scene, view);
    CHECK(frame.counters.at("plants_as_meshes") == (distance < 100 ? 1 : 0));

    const dvec3 foot = view.camera.project({0, 0, groundHeight(*scene, {0, 0})});
    const Box2 trunk = Box2{foot, foot}.grown(1.5 + 0.45 * view.camera.pixelScale / distance);
    const std::vector<dvec2> wood =
        pixelsWhere(frame.image, [&](int x, int y) { return frame.image.at(x, y).r > 20; });
    REQUIRE(!wood.empty());
    CHECK(trunk.contains(wood.back()));
}

TEST_CASE("Wind moves a tree's top downwind and its shadow with it, and leaves its foot planted") {
    const auto scene = loneTree("spruce");
    const int height = GENERATE(240, 28);
    Studio studio;
    const std::string side = fmt::format(
        "target=0,0,10&distance=60&pitch=0&fov=22&width={0}&height={0}&layer=cover&wind_gust=0&wind_speed=25&"
        "quality=high&wind_direction=",
        height);
    const Image fromWest = studio.picture(*scene, side + "270");
    const Image fromEast = studio.picture(*scene, side + "90");
    const auto middleOfBand = [&](const Image& picture, double top, double share) {
        const Image band = cropped(picture, {0, top * height}, {height, share * height});
        dvec2 sums(0);
        for (const dvec2 pixel : pixelsWhere(band, [](int, int) { return true; }))
            sums += dvec2(pixel.x, 1) * double(band.at(int(pixel.x), int(pixel.y)).r);
        return sums.x / sums.y / height;
    };
    CHECK(middleOfBand(fromWest, 0, 0.25) - middleOfBand(fromEast, 0, 0.25) > 0.02);
    CHECK(middleOfBand(fromWest, 0.87, 0.08) == Approx(middleOfBand(fromEast, 0.87, 0.08)).margin(0.012));

    const auto shadowMiddle = [&](const std::string& direction) {
        const std::vector<dvec2> shaded =
            shadedGround(studio, *scene,
                         "projection=orthographic&target=0,19&pitch=-90&span=6&width=64&"
                         "height=32&sun=180,45&wind_speed=25&wind_direction=" +
                             direction);
        return std::reduce(shaded.begin(), shaded.end(), dvec2(0)).x / static_cast<double>(shaded.size());
    };
    CHECK(shadowMiddle("270") - shadowMiddle("90") > 0.5);
}

TEST_CASE("A tree looks the same 1,000 km from the origin") {
    Studio studio;
    const auto coverAt = [&](dvec2 at) {
        const auto scene = loneTree("spruce", R"(, "size_m": 2200000)", at);
        View view = viewOf(*scene, "target=0,0,10&distance=6&pitch=-10&width=128&height=128&layer=cover");
        view.camera.eye += dvec3((*scene->groundFromCrs)(at), 0);
        return studio.frame(*scene, view).image;
    };
    const Image near = coverAt({0.3, 0.7});
    REQUIRE(meanCover(near) > 0.1);
    // A float would be 6 cm out there, which is 1.6 pixels.
    CHECK(meanDifference(near, coverAt({1e6 + 0.3, 1e6 + 0.7})) < 1);
}

TEST_CASE("A tree is as tall in the picture as its scene says") {
    const auto scene = loneTree(GENERATE("spruce", "oak"));
    const Box2 bounds = boundsOfPlants(Studio().picture(
        *scene, "projection=orthographic&target=0,0,12&pitch=0&span=32&width=160&height=160&layer=cover"));
    CHECK(bounds.size().y / 5 == Approx(kTreeMetres).epsilon(0.04));
}

TEST_CASE("No sky shows through cracks in the terrain") {
    const auto scene =
        sceneOf(R"("elevation": {"noise": {"high_m": 2500, "wavelength_m": 3000, "ridges": 1}})");
    const Image picture = Studio().picture(
        *scene,
        fmt::format("eye=0,0,{}&pitch=-65&fov=40&width=480&height=320&quality=draft&background=transparent",
                    GENERATE(60, 1500)));
    CHECK(pixelsWhere(picture, [&](int x, int y) { return picture.at(x, y).a < 255; }).empty());
}

}  // namespace verdure::test
