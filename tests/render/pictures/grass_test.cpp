#include <fmt/core.h>

#include <numeric>

#include "render/core/files.hpp"
#include "render/output/codec/picture.hpp"
#include "render/plants/clump_producer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/studio.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure::test {
namespace {

/// Each clump is a blue board, far from the next.
std::shared_ptr<const Scene> boards(std::string_view more, uint8_t alpha = 255) {
    const TemporaryFolder folder;
    writeFileWhole(folder.path() / "board.png", encodePng(Image(ivec2(8), u8vec4(0, 0, 255, alpha))));
    return sceneOf(
        fmt::format(
            R"("grass": [{{"textures": ["board.png"], "height_m": 1, "spread_m": 0.5, "spacing_m": 8{}}}])",
            more),
        folder.path());
}

/// The pixels of one of them, seen from the south. It has no other close behind it, and is far bluer
/// than the ground, which takes on some of its colour.
std::vector<dvec2> boardPixels(Studio& studio, const Scene& scene, const std::string& wind) {
    const Quad quad = Quad::containing({1, 1}, clumpLevelOf(scene, 0));
    const dvec2 foot =
        quad.origin() + quad.sizeMetres() * dvec2(clumpTileOf(scene, 1, 0, quad)->clumps.at(3).inQuad);
    const Image picture = studio.picture(
        scene, fmt::format("target={},{},0.4&distance=3&pitch=-20&fov=50&width=240&height=300&wind_gust=0&{}",
                           foot.x, foot.y, wind));
    return pixelsWhere(picture,
                       [&](int x, int y) { return y > 75 && picture.at(x, y).b > 2.2 * picture.at(x, y).g; });
}

double meanColumn(std::span<const dvec2> pixels) {
    double sum = 0;
    for (const dvec2 pixel : pixels) sum += pixel.x;
    return sum / static_cast<double>(pixels.size());
}

}  // namespace

TEST_CASE("Grass leans downwind, the more in a stronger wind, and its roots stay") {
    const bool blades = GENERATE(false, true);
    const auto scene = boards(blades ? R"(, "blades": true)" : "");
    Studio studio;
    const auto columns = [&](const std::string& wind) {
        const std::vector<dvec2> pixels =
            boardPixels(studio, *scene, wind + (blades ? "&quality=reference" : ""));
        REQUIRE(pixels.size() > 100);
        return std::pair(meanColumn(pixels), meanColumn(std::span(pixels).last(pixels.size() / 25)));
    };
    const auto [still, stillRoots] = columns("wind_speed=0");
    const auto [breeze, breezeRoots] = columns("wind_speed=3&wind_direction=270");
    const auto [gale, galeRoots] = columns("wind_speed=15&wind_direction=270");
    CHECK(breeze > still + 1);
    CHECK(gale > breeze + 2);
    CHECK(columns("wind_speed=15&wind_direction=90").first < still - 3);
    CHECK(std::abs(galeRoots - stillRoots) < 0.3 * (gale - still));
}

TEST_CASE("Near blades stand out from those behind them, and the sward is no brighter for it") {
    const auto scene = sceneOf("");
    Studio studio;
    const std::string view = "eye=0,0,1.2&pitch=-30&fov=12&width=160&height=90&sun=200,45&cloud_cover=0";
    const Image sward = studio.picture(*scene, view);
    const ivec2 size = sward.size() - ivec2(4, 0);
    CHECK(meanDifference(cropped(sward, {0, 0}, size), cropped(sward, {4, 0}, size)) >
          38);  // It is 33 if prominence is ignored.

    // Prominence counts half as much in a draft, so any light that it adds would part the two.
    const auto meanRadiance = [&](std::string_view quality) {
        const Frame frame =
            studio.frame(*scene, viewOf(*scene, fmt::format("{}&layer=radiance&quality={}", view, quality)));
        return luminance(
            std::reduce(frame.radiance.values().begin(), frame.radiance.values().end(), vec3(0)));
    };
    CHECK(meanRadiance("standard") / meanRadiance("draft") == Approx(1).margin(0.04));
}

TEST_CASE("A layer's opacity and alpha threshold cut its clumps") {
    Studio studio;
    const auto area = [&](std::string_view more, uint8_t alpha) {
        return boardPixels(studio, *boards(more, alpha), "t=0").size();
    };
    const size_t whole = area("", 255);
    CHECK(area(R"(, "alpha_threshold": 0.2)", 100) == whole);
    CHECK(area(R"(, "opacity": 0.1)", 255) < whole / 2);
    CHECK(area(R"(, "alpha_threshold": 0.9)", 255) == whole);
}

TEST_CASE("The ground has the grass's colour on both sides of the dissolve") {
    const auto scene = sceneOf("");
    Studio studio;
    for (const int pitch : {-6, -25, -90}) {
        for (const char* sun : {"160,40", "15,20"}) {
            const auto meadowAt = [&](int pixels) {
                return studio.frame(
                    *scene,
                    viewOf(
                        *scene,
                        fmt::format(
                            "projection=orthographic&target=0,0&span=40&pitch={}&sun={}&width={}&height={}",
                            pitch, sun, pixels, pixels / (pitch < -10 ? 2 : 5))));
            };
            const Frame clumps = meadowAt(600);
            const Frame ground = meadowAt(150);
            REQUIRE(clumps.counters.at("grass_clumps") > 3000);
            REQUIRE(ground.counters.at("grass_clumps") == 0);
            const vec3 ratios = meanColour(clumps.image) / meanColour(ground.image);
            CAPTURE(pitch, sun, ratios.r, ratios.g, ratios.b);
            CHECK(glm::all(glm::lessThan(glm::abs(ratios - 1.0F), vec3(0.05F))));
        }
    }
}

TEST_CASE("The nearest grass is blades, and a far view plans none") {
    const auto scene = sceneOf("");
    Studio studio;
    const auto countersOf = [&](const std::string& view) {
        return studio.frame(*scene, viewOf(*scene, view + "&width=64&height=64&fov=5")).counters;
    };
    CHECK(countersOf("eye=0,0&pitch=-30").at("grass_clumps_as_blades") > 0);
    CHECK(countersOf("eye=0,0&pitch=-2").at("grass_clumps_as_blades") == 0);
    CHECK(countersOf("eye=0,0,400&pitch=-30").at("grass_clumps") == 0);
}

TEST_CASE("Grass takes a tree's shadow, and glows against the sun") {
    const auto scene = sceneOf(
        R"("plants": [{"species": "beech", "at": [0, 0]}], "grass": [{"textures": ["broad-grass"]}])");
    Studio studio;
    const auto grassAt = [&](const std::string& view) {
        return meanColour(studio.picture(*scene, view + "&distance=5&pitch=-15&fov=12&width=96&height=96"));
    };
    CHECK(luminance(grassAt("target=0,14&heading=90&sun=180,45")) <
          0.5 * luminance(grassAt("target=0,14&heading=90&sun=0,45")));
    const vec3 against = grassAt("target=80,0&heading=0&sun=0,25&projection=orthographic");
    const vec3 across = grassAt("target=80,0&heading=0&sun=90,25&projection=orthographic");
    CHECK(against.g > 1.3 * across.g);
    CHECK(against.b / against.g < across.b / across.g);
}

TEST_CASE("Flowers are over in autumn, and snow buries the grass") {
    const auto scene = boards(R"(, "habitat": "flowers")");
    Studio studio;
    CHECK(boardPixels(studio, *scene, "season=summer").size() > 100);
    CHECK(boardPixels(studio, *scene, "season=autumn").empty());
    const vec3 winter =
        meanColour(studio.picture(*sceneOf(""), "eye=0,0&pitch=-20&fov=10&width=64&height=64&season=winter"));
    CHECK(std::min(winter.r, winter.b) > 0.5);
}

}  // namespace verdure::test
