#include "render/geo/crs.hpp"
#include "render/core/files.hpp"
#include "render/geo/flat_space.hpp"
#include "render/geo/surface.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure {

TEST_CASE("Longitude and easting come first, whatever the authority says") {
    // UTM zone 12 has its false easting on the meridian 111 degrees west.
    const dvec2 utm = CrsTransform(Crs::lonLat(), Crs::fromCode("EPSG:32612").value())(dvec2(-111, 0));
    CHECK(glm::distance(utm, dvec2(500'000, 0)) < 0.001);
    // EPSG lists northing first for this one, whose origin is 10 east, 52 north.
    const dvec2 europe = CrsTransform(Crs::lonLat(), Crs::fromCode("epsg:3035").value())(dvec2(10, 52));
    CHECK(glm::distance(europe, dvec2(4'321'000, 3'210'000)) < 1);
}

TEST_CASE("A request's CRS can only be the code of a map's CRS") {
    const std::string text = GENERATE("", "4326", "EPSG:0", "EPSG:5703", "EPSG:4978", "+proj=longlat");
    CHECK_FALSE(Crs::fromCode(text));
}

TEST_CASE("No CRS is read from a file") {
    const test::TemporaryFolder folder;
    writeFileWhole(folder / "crs.wkt", Crs::lonLat().wkt());
    CHECK(Crs::fromDefinition(Crs::lonLat().wkt()).value().name() == "EPSG:4326");
    CHECK_FALSE(Crs::fromDefinition(folder / "crs.wkt"));
}

TEST_CASE("A point with no place in a CRS is not finite") {
    CHECK_FALSE(isFinite(CrsTransform(Crs::lonLat(), Crs::fromCode("EPSG:3857").value())(dvec2(0, 120))));
}

TEST_CASE("The ground space is in true metres at any latitude") {
    const double latitude = GENERATE(0.0, -45.0, 78.0);
    const dvec2 east = FlatSpace({20, latitude}).groundFromLonLat(dvec2(20.01, latitude));
    const double radians = glm::radians(latitude);
    const double parallelMetres =  // On WGS 84.
        kEquatorMetres * std::cos(radians) / std::sqrt(1 - 0.00669438 * square(std::sin(radians)));
    CHECK(east.x == Approx(parallelMetres / 36'000).margin(0.01));
}

TEST_CASE("A Mercator patch follows PROJ between its corners") {
    const auto ground = std::make_shared<FlatSpace>(GENERATE(dvec2(10, 65), dvec2(179.99, -17)));
    const MercatorSurface surface(ground, ground->centreLonLat().y);
    const Box2 square{{-3000, 1000}, {5192, 9192}};
    const dvec2 uv(0.3, 0.8);
    const dvec2 mercator =
        CrsTransform(ground->crs(), Crs::fromCode("EPSG:3857").value())(glm::mix(square.min, square.max, uv));
    const dvec3 world = surface.patch(square).worldAt(uv, 42);
    CHECK(glm::distance(world, dvec3(surface.worldFromMercator(mercator), 42)) < 0.02);
    CHECK(glm::length(dvec2(world)) < 10'000);
}

}  // namespace verdure
