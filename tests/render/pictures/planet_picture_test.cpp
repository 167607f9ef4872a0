#include "render/geo/globe.hpp"
#include "render/scene/edits/edit_reader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/planet_folder.hpp"
#include "tests/support/studio.hpp"

namespace verdure::test {

TEST_CASE("The ground has no crack at a face's edge or corner, the date line or a pole") {
    const PlanetFolder folder;
    const auto scene = folder.planet(ruggedHighlands, [](dvec2) { return kIgbpBarren; });
    Studio studio;
    for (const dvec2 seam : kSeamsLonLat) {
        for (const double metres : {30.0, 3e4, 3e6}) {
            CAPTURE(seam.x, seam.y, metres);
            const std::string query = fmt::format(
                "eye={},{},{}&pitch=-80&heading=20&layer=class&width=96&height=96", seam.x, seam.y, metres);
            CHECK(countOf(studio.frame(*scene, viewOf(*scene, query)), PixelClass::Sky) == 0);
        }
    }
}

TEST_CASE("From orbit the planet is a disc of the right size, in a blue rim against black") {
    const PlanetFolder folder;
    const auto scene = folder.allOf(kIgbpBarren);
    const View view =
        viewOf(*scene, "eye=0,0,12742000&pitch=-90&sun=0,90&width=200&height=200&layers=color,class");
    const Frame frame = Studio().frame(*scene, view);
    const double radiusPixels = view.camera.pixelScale * std::tan(std::asin(1.0 / 3));
    CHECK(countOf(frame, PixelClass::Ground) == Approx(kPi * square(radiusPixels)).epsilon(0.01));
    CHECK(brightnessOf(frame.image.at(2, 2)) < 0.002);
    const u8vec4 rim = frame.image.at(100 + static_cast<int>(radiusPixels), 100);
    CHECK(rim.b > rim.r);
    CHECK(frame.image.at(100, 100).r > frame.image.at(100, 100).b);
}

TEST_CASE("The sky lights the land as much when it is seen from high above as from lower down") {
    const PlanetFolder folder;
    const auto scene = folder.allOf(kIgbpBarren);
    const auto radianceFrom = [&](double metres, bool aloft) {
        const View view = viewOf(
            *scene,
            fmt::format("eye=0,0,{}&pitch=-90&fov=10&sun=90,-1&width=8&height=8&layer=radiance", metres));
        REQUIRE(view.isAloft() == aloft);
        return luminance(Studio().frame(*scene, view).radiance.at(4, 4));
    };
    CHECK(radianceFrom(9500, true) == Approx(radianceFrom(7000, false)).epsilon(0.15));
}

TEST_CASE("A region on the sphere has the Earth's horizon") {
    const auto skyRows = [](std::string_view surface) {
        const auto scene = sceneOf(fmt::format(R"("surface": "{}", "scenery": false)", surface));
        const View view = viewOf(*scene, "eye=0,0,2000&fov=8&width=8&height=200&layer=class");
        const double rows = static_cast<double>(countOf(Studio().frame(*scene, view), PixelClass::Sky)) / 8;
        return (rows - 100) / view.camera.pixelScale;
    };
    CHECK(skyRows("sphere") == Approx(std::sqrt(2 * 2000 / kEarthRadiusMetres)).epsilon(0.04));
}

TEST_CASE("Grass is steady far from the ground space's origin") {
    const PlanetFolder folder;
    Studio studio;
    const auto meadow = folder.allOf(kIgbpGrassland);
    const auto grassFrom = [&](double metresNorth) {
        return studio.picture(*meadow, fmt::format("eye=-134.9,{:.12f},0.8&pitch=-35&width=96&height=64",
                                                   -34.5 + glm::degrees(metresNorth / kEarthRadiusMetres)));
    };
    const Image still = grassFrom(0);
    CHECK(meanDifference(grassFrom(0.0002), still) < 0.15 * meanDifference(grassFrom(0.05), still));
}

TEST_CASE("A tree's shadow falls away from the sun, far from the ground space's origin") {
    const PlanetFolder folder;
    const auto bare = folder.allOf(kIgbpBarren);
    const auto planted = withEdits(
        bare, Argument{"edits", R"([{"op": "plant", "at": [-135, -45], "species": "oak", "height": 20}])"},
        1);
    // The sun stands 30 degrees up in the east, so the crown's shadow lies about 22 m to the west.
    const std::string view = "target=-135,-45&distance=100&pitch=-90&hfov=53&sun=90,30&width=100&height=50";
    Studio studio;
    const Image before = studio.picture(*bare, view);
    const Image after = studio.picture(*planted, view);
    const auto lightLeftAt = [&](int metresEast) {
        const ivec2 corner(47 + metresEast, 22);
        return meanBrightness(cropped(after, corner, {6, 6})) /
               meanBrightness(cropped(before, corner, {6, 6}));
    };
    CHECK(lightLeftAt(-22) < 0.6);
    CHECK(lightLeftAt(22) > 0.95);
}

TEST_CASE("From high above, a planet's forest is green and its sea is blue") {
    const PlanetFolder folder;
    const auto scene = folder.planet([](dvec2 at) { return at.x > 0 ? 20 : -2000; },
                                     [](dvec2 at) { return at.x > 0 ? kIgbpNeedleleaf : kIgbpWater; });
    const double metres = GENERATE(6e3, 20e3, 130e3);
    CAPTURE(metres);
    const auto blueOverGreenAt = [&](double longitude) {
        const std::string query = fmt::format("eye={},50,{}&pitch=-90&width=32&height=32", longitude, metres);
        const vec3 colour = meanColour(Studio().frame(*scene, viewOf(*scene, query)).image);
        return colour.b / colour.g;
    };
    CHECK(blueOverGreenAt(60) < 0.9);
    CHECK(blueOverGreenAt(-60) > 1.1);
}

}  // namespace verdure::test
