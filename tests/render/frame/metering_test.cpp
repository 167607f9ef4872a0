#include "render/frame/metering.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/studio.hpp"

namespace verdure::test {
namespace {

/// How many stops darker an even picture comes out than one that needs no correction.
double stopsShort(double darkerStops, double sunDegrees) {
    View view = viewOf(*sceneOf(""), "eye=0,0,2");
    view.sun.elevationDegrees = sunDegrees;
    const auto stopsFor = [&](double darker) {
        const std::vector sums(100, vec4(vec3(0.205F * static_cast<float>(std::exp2(-darker))), 1));
        return meteredStops(sums, 1, view);
    };
    REQUIRE(stopsFor(0) == 0);
    return darkerStops - stopsFor(darkerStops);
}

TEST_CASE("By day, the darkest wood comes out a little darker than a meadow, but by less than a stop") {
    for (const double darkerStops : {2.0, 5.0, 8.0}) {
        CHECK(stopsShort(darkerStops, 25) > 0.3);
        CHECK(stopsShort(darkerStops, 25) < 1);
    }
}

TEST_CASE("The meter leaves dusk dark") {
    CHECK(stopsShort(8, -3) > 6);
}

TEST_CASE("The range is compressed only in a sunny wood that is exposed for its shade") {
    const auto compression = [](const std::string& weather, float underCanopy, double stops) {
        return rangeCompression(viewOf(*sceneOf(""), "eye=0,0,2&" + weather), underCanopy, stops);
    };
    CHECK(compression("sun=180,50&cloud_cover=0.2", 1, 3) > 0.2);
    CHECK(compression("sun=180,50&cloud_cover=0.2", 0, 3) == 0);
    CHECK(compression("sun=180,50&cloud_cover=0.2", 1, 0) == 0);
    CHECK(compression("sun=180,50&cloud_cover=1", 1, 3) == 0);
    CHECK(compression("sun=180,-3&cloud_cover=0.2", 1, 3) == 0);
}

}  // namespace
}  // namespace verdure::test
