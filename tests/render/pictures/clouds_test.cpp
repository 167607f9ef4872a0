#include <fmt/core.h>

#include <set>

#include "render/environment/sky_kinds.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/studio.hpp"

namespace verdure::test {
namespace {

Grid<vec3> radianceOf(Studio& studio, const Scene& scene, const std::string& query) {
    return studio.frame(scene, viewOf(scene, query + "&layer=radiance")).radiance;
}

vec3 meanOf(const Grid<vec3>& radiance) {
    vec3 sum(0);
    for (const vec3& pixel : radiance.values()) sum += pixel;
    return sum / static_cast<float>(radiance.values().size());
}

}  // namespace

TEST_CASE("Every cloud cover has several kinds of sky, and gets only kinds that suit it") {
    for (const double cover : {0.01, 0.2, 0.4, 0.6, 0.8, 0.9, 1.0}) {
        std::set<std::string> names;
        for (uint32_t seed = 0; seed < 40; ++seed) {
            const SkyKind& kind = skyKindFor(cover, seed);
            REQUIRE((kind.covers.x <= cover && cover <= kind.covers.y));
            names.insert(kind.name);
        }
        CHECK(names.size() >= 2);
    }
}

TEST_CASE("Another day has other clouds, but the same clear sky") {
    const auto scene = sceneOf("");
    Studio studio;
    const auto changeAt = [&](double cover) {
        const std::string view =
            fmt::format("eye=0,0,50&pitch=40&width=48&height=32&sun=180,45&cloud_cover={}&time=", cover);
        return meanDifference(studio.picture(*scene, view + "2026-07-01"),
                              studio.picture(*scene, view + "2026-07-02"));
    };
    CHECK(changeAt(0) == 0);
    CHECK(changeAt(0.4) > 10);
}

TEST_CASE("Few pixels of a sky of heaped clouds stand out from all their neighbours") {
    constexpr int kLevels = 4;
    const auto scene = sceneOf("");
    Studio studio;
    size_t specks = 0;
    size_t pixels = 0;
    for (const int day : {1, 2, 3, 4}) {
        const Image sky = studio.picture(
            *scene, fmt::format("eye=0,0,50&pitch=12&fov=15&width=320&height=200&sun=180,45&cloud_cover=0.4"
                                "&quality=draft&metering=auto&time=2026-07-0{}",
                                day));
        const auto standsOut = [&](int x, int y) {
            const auto [least, most] = std::minmax<int>(
                {sky.at(x, y + 1).r, sky.at(x + 2, y + 1).r, sky.at(x + 1, y).r, sky.at(x + 1, y + 2).r});
            return sky.at(x + 1, y + 1).r < least - kLevels || sky.at(x + 1, y + 1).r > most + kLevels;
        };
        specks += pixelsWhere(cropped(sky, {0, 0}, sky.size() - 2), standsOut).size();
        pixels += sky.values().size();
    }
    CHECK(specks < pixels / 70);
}

TEST_CASE("An overcast sky is white, brightest overhead, and as bright as the light that it gives to snow") {
    const auto scene = sceneOf("");
    Studio studio;
    const auto meanAt = [&](int pitchDegrees) {
        constexpr int kSkies = 8;
        vec3 sum(0);
        for (int sky = 0; sky < kSkies; ++sky) {
            sum += meanOf(radianceOf(studio, *scene,
                                     fmt::format("eye=0,0,50&pitch={}&heading={}&fov=20&width=32&height=16&"
                                                 "sun=180,40&cloud_cover=1&snow=1&seed={}",
                                                 pitchDegrees, 360 * sky / kSkies, sky)));
        }
        return sum / float{kSkies};
    };
    // The CIE's sky has its mean radiance, as level ground weighs it, at this height.
    const vec3 sky = meanAt(42);
    constexpr float kSnowAlbedo = 0.82F;
    CHECK(kSnowAlbedo * sky.g == Approx(meanAt(-60).g).epsilon(0.15));
    CHECK(sky.b / sky.r == Approx(1.1).margin(0.15));
    CHECK(meanAt(80).g > 1.4 * meanAt(12).g);
}

TEST_CASE("From above, clouds hide the land where their shadows fall, but never in an orthographic view") {
    const auto scene = sceneOf(R"("size_m": 40000)");
    Studio studio;
    const std::string above = "target=0,0&pitch=-90&width=64&height=64&sun=180,87&visibility=300&";
    const std::string plan = above + "projection=orthographic&span=14000";
    const Grid<vec3> clear = radianceOf(studio, *scene, plan);
    const Grid<vec3> shaded = radianceOf(studio, *scene, plan + "&cloud_cover=0.4");
    const Grid<vec3> seen = radianceOf(studio, *scene, above + "distance=80000&fov=10&cloud_cover=0.4");
    int clouds = 0;
    int overShadows = 0;
    for (size_t index = 0; index < seen.values().size(); ++index) {
        REQUIRE(shaded.values()[index].g < 1.5F * clear.values()[index].g);
        if (seen.values()[index].r < 2 * clear.values()[index].r) continue;
        ++clouds;
        overShadows += shaded.values()[index].g < 0.9F * clear.values()[index].g ? 1 : 0;
    }
    CHECK(clouds > 0.15 * square(64));
    CHECK(overShadows > 0.8 * clouds);
}

}  // namespace verdure::test
