#include "render/view/resolve.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"

namespace verdure {
namespace {

Sun sunAt(const std::string& lonLat, const std::string& time) {
    return resolveView(*test::sceneOf(R"("location": [)" + lonLat + "]"), test::requestOf("time=" + time))
        .sun;
}

}  // namespace

TEST_CASE("The sun is where NREL's worked example has it") {
    // Reda and Andreas, Solar Position Algorithm (NREL/TP-560-34302), table A5.1.
    const Sun sun = sunAt("-105.1786, 39.742476", "2003-10-17T12:30:30-07:00");
    CHECK(sun.azimuthDegrees == Approx(194.34024).margin(0.05));
    CHECK(sun.elevationDegrees == Approx(90 - 50.11162).margin(0.05));
}

TEST_CASE("At a pole the sun's height is its declination") {
    // Meeus, Astronomical Algorithms, example 25.a; then the solstices and an equinox of 2024.
    CHECK(sunAt("0, 90", "1992-10-13T00:00Z").elevationDegrees == Approx(-7.78507).margin(0.02));
    CHECK(sunAt("0, 90", "2024-06-20T20:51Z").elevationDegrees == Approx(23.44).margin(0.02));
    CHECK(sunAt("0, -90", "2024-12-21T09:20Z").elevationDegrees == Approx(23.44).margin(0.02));
    CHECK(sunAt("0, 90", "2024-03-20T03:06Z").elevationDegrees == Approx(0).margin(0.02));
}

TEST_CASE("A time with no offset is local mean solar time") {
    // In mid-June a sundial agrees with the clock.
    const Sun montana = sunAt("-113, 46", "2026-06-13T12:00");
    CHECK(montana.azimuthDegrees == Approx(180).margin(0.3));
    CHECK(montana.elevationDegrees == Approx(90 - 46 + 23.2).margin(0.1));
    const Sun tasmania = sunAt("147, -42", "2026-06-13T12:00");
    CHECK(tasmania.direction.y > 0.9);
    CHECK(tasmania.elevationDegrees == Approx(90 - 42 - 23.2).margin(0.1));
    // Early in November it is 16.4 minutes ahead.
    CHECK(sunAt("10, 50", "2026-11-03T11:43:36").azimuthDegrees == Approx(180).margin(0.1));
}

TEST_CASE("The sun rises in the east, and is down at midnight") {
    CHECK(sunAt("10, 0", "2026-03-20T06:08").direction.x == Approx(1).margin(0.001));
    CHECK(sunAt("10, 45", "2026-07-01T00:00").direction.z < -0.3);
}

}  // namespace verdure
