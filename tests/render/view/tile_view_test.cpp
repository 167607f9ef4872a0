#include "render/view/tile_view.hpp"

#include <fmt/core.h>

#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"

namespace verdure {
namespace {

/// A place in units of tiles, by the formula of OpenStreetMap's "Slippy map tilenames".
dvec2 tileCoordinates(dvec2 lonLat, int zoom) {
    const double latitude = glm::radians(lonLat.y);
    return std::ldexp(1.0, zoom) *
           dvec2(glm::fract((lonLat.x + 180) / 360),
                 (1 - std::log(std::tan(latitude) + 1 / std::cos(latitude)) / kPi) / 2);
}

}  // namespace

TEST_CASE("A place falls on its pixel of its tile, at any latitude and across the date line") {
    const dvec2 centre = GENERATE(dvec2(-113.2, 46.1), dvec2(25, 70), dvec2(-60, -3), dvec2(179.999, -17));
    const int zoom = GENERATE(3, 14, 20);
    CAPTURE(centre.x, zoom);
    const auto scene = test::sceneOf(fmt::format(R"("location": [{}, {}])", centre.x, centre.y));
    const dvec2 ground(2500, -1700);
    const dvec2 expected = tileCoordinates(scene->ground->lonLatFromGround(ground), zoom);
    const View view = resolveTileView(*scene, {{zoom, ivec2(expected), 2}}, {});
    const dvec3 world = view.surface->patch({ground - 512.0, ground + 512.0}).worldAt(dvec2(0.5), 30);
    CHECK(glm::distance(dvec2(view.camera.project(world)), 512.0 * glm::fract(expected)) < 0.05);
    CHECK(view.camera.sizePixels == ivec2(512));
}

TEST_CASE("A tile away from the data has no view, even if the data cross the date line") {
    const dvec2 centre = GENERATE(dvec2(10, 50), dvec2(179.999, -17));
    const auto scene = test::sceneOf(fmt::format(R"("location": [{}, {}])", centre.x, centre.y));
    const auto viewAt = [&](dvec2 lonLat, int zoom) {
        return holdsData(*scene, {zoom, ivec2(tileCoordinates(lonLat, zoom))});
    };
    CHECK(viewAt(centre, 0));
    CHECK_FALSE(viewAt(centre - dvec2(0.2, 0), 14));
    CHECK_FALSE(viewAt(centre - dvec2(90, 0), 5));
    CHECK(scene->boundsLonLat.size().x < 0.2);
}

TEST_CASE("Tiles take conditions, but no camera or size") {
    const auto scene = test::sceneOf("");
    CHECK(resolveTileView(*scene, {}, test::requestOf("sun=90,10")).sun.azimuthDegrees == 90);
    const std::string name = GENERATE("heading", "fov", "width");
    CHECK_THROWS_WITH(resolveTileView(*scene, {}, test::requestOf(name + "=30")),
                      mentions(name + ": it does not apply to tiles"));
}

TEST_CASE("Only tiles that exist have an address") {
    CHECK(parseTile("2", "3", "1@2x")->index == ivec2(3, 1));
    CHECK(parseTile("2", "3", "1@2x")->sidePixels() == 512);
    CHECK_FALSE(parseTile("2", "4", "0"));
    CHECK_FALSE(parseTile("2", "0", "-1"));
    CHECK_FALSE(parseTile("23", "0", "0"));
    CHECK_FALSE(parseTile("2", "0", "0@3x"));
}

}  // namespace verdure
