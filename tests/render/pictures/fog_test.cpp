#include <fmt/core.h>

#include "tests/support/catch.hpp"
#include "tests/support/refusals.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/studio.hpp"

namespace verdure::test {
namespace {

/// The colour of a spot of level ground, from some way off.
vec3 groundFrom(Studio& studio, const std::string& fog, double metres, const std::string& more = "") {
    const auto scene = sceneOf(fmt::format(R"("grass": [], "fog": {{{}}})", fog));
    return meanColour(studio.picture(
        *scene,
        fmt::format("target=0,0&distance={}&pitch=-20&fov=0.5&width=8&height=8&sun=120,40{}", metres, more)));
}

}  // namespace

TEST_CASE("Linear fog starts and ends at its two distances, in its colour") {
    Studio studio;
    const std::string fog = R"("linear_m": [100, 400], "colour": [0.9, 0.2, 0.2])";
    CHECK(luminance(groundFrom(studio, fog, 95)) ==
          Approx(luminance(groundFrom(studio, "", 95))).epsilon(0.01));
    const vec3 whole = groundFrom(studio, fog, 410);
    CHECK(whole.r > 2 * whole.g);
    CHECK(groundFrom(studio, fog, 900).r == Approx(whole.r).epsilon(0.01));
    CHECK(groundFrom(studio, fog, 250).r < 0.9 * whole.r);
}

TEST_CASE("Exponential fog leaves 2% of the ground's light at its visibility") {
    Studio studio;
    // Black fog adds no light of its own, and this exposure brings the 2% back to where the curve can be
    // read.
    const std::string fog = R"("visibility_m": 200, "colour": [0, 0, 0])";
    const float clear = luminance(groundFrom(studio, "", 200, "&visibility=9999"));
    CHECK(luminance(groundFrom(studio, fog, 200, "&visibility=9999&exposure=5.64")) ==
          Approx(clear).epsilon(0.25));
}

TEST_CASE("Valley fog hides what lies under its top, and takes the sun's colour") {
    Studio studio;
    const vec3 clear = groundFrom(studio, "", 2000);
    CHECK(luminance(groundFrom(studio, "", 2000, "&fog_top=-1")) == Approx(luminance(clear)).epsilon(0.01));
    CHECK(luminance(groundFrom(studio, "", 2000, "&fog_top=250")) > 3 * luminance(clear));

    const auto scene = sceneOf("");
    const auto redness = [&](const char* sun) {
        const vec3 fog = meanColour(studio.picture(
            *scene,
            fmt::format("eye=0,0,500&pitch=-15&fov=10&width=16&height=16&fog_top=250&exposure=-1&sun={}",
                        sun)));
        return fog.r / fog.b;
    };
    CHECK(redness("0,4") > 1.3 * redness("0,60"));
}

TEST_CASE("A volume of fog stands where the scene puts it") {
    Studio studio;
    const auto through = [&](int x) {
        return luminance(groundFrom(
            studio,
            fmt::format(
                R"("volumes": [{{"at": [{}, 0], "radius_m": 50, "height_m": 30, "visibility_m": 40}}])", x),
            500));
    };
    CHECK(through(60) == Approx(luminance(groundFrom(studio, "", 500))).epsilon(0.01));
    CHECK(through(0) > 3 * through(60));
}

TEST_CASE("A tree that is out of the picture casts its shadow into the mist before the eye") {
    Studio studio;
    const auto mistBeside = [&](double treeNorthMetres) {
        const auto scene = sceneOf(fmt::format(
            R"("grass": [], "plants": [{{"species": "oak", "at": [0, {}], "height_m": 35, "openness": 1}}])",
            treeNorthMetres));
        return meanBrightness(
            studio.picture(*scene,
                           "eye=0,0&heading=160&pitch=20&fov=2&width=16&height=16&sun=180,20&visibility=0.8&"
                           "metering=fixed&exposure=-2"));
    };
    const double withTreeBehind = mistBeside(50);
    CHECK(mistBeside(-50) < 0.99 * withTreeBehind);
    CHECK(mistBeside(90) == Approx(withTreeBehind).epsilon(0.002));
}

TEST_CASE("Wrong fog is refused by its key") {
    CHECK_THROWS_WITH(sceneOf(R"("fog": {"linear_m": [400, 100]})"),
                      mentions("fog.linear_m") && mentions("nearer"));
    CHECK_THROWS_WITH(sceneOf(R"("fog": {"linear_m": [1, 2], "visibility_m": 5})"), mentions("not both"));
    CHECK_THROWS_WITH(sceneOf(R"("fog": {"volumes": [{"at": [9e6, 0], "radius_m": 5}]})"),
                      mentions("fog.volumes[0]"));
}

}  // namespace verdure::test
