// The light meter and the film.
#include <fmt/core.h>

#include "render/datasets/clearance.hpp"
#include "render/plants/placement.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/studio.hpp"

namespace verdure::test {
namespace {

constexpr std::string_view kWood = R"("forest": {"cover": {"fraction": 0.85}, "species": ["spruce"]})";

}  // namespace

TEST_CASE("The meter opens up under trees, and its stops repeat the picture at a fixed exposure") {
    const auto scene = sceneOf(kWood);
    Studio studio;
    const std::string view = "eye=3,5&pitch=-10&width=96&height=54&exposure=";
    const Frame metered = studio.frame(*scene, viewOf(*scene, view + "0.5&metering=auto"));
    CHECK(metered.meteredStops > 1.5);
    CHECK((studio.picture(*scene, fmt::format("{}{}", view, 0.5 + metered.meteredStops)) == metered.image));
}

TEST_CASE("The camera knows whether it is under the trees or over them") {
    const auto scene = sceneOf(kWood);
    const auto underCanopyAt = [&](std::string_view eye) {
        const View view = viewOf(*scene, fmt::format("eye={}&width=16&height=9", eye));
        return PreparedPicture(*scene, view, kSmallPiecePixels).ambience().underCanopy;
    };
    CHECK(underCanopyAt("3,5") > 0.5);
    CHECK(underCanopyAt("3,5,80") == 0);
}

TEST_CASE("The meter reads the same at every size and quality, and for a report alone") {
    const auto scene = sceneOf(kWood);
    Studio studio;
    const std::string query = "eye=0,0,70&pitch=-25&metering=auto&";
    const double stops = studio.frame(*scene, viewOf(*scene, query + "width=64&height=32")).meteredStops;
    REQUIRE(stops != 0);
    for (const char* other : {"width=256&height=128&quality=draft", "width=64&height=32&layers=instance"})
        CHECK(studio.frame(*scene, viewOf(*scene, query + other)).meteredStops == stops);
}

TEST_CASE("The meter leaves the night dark") {
    const auto scene = sceneOf("");
    const View view = viewOf(*scene, "eye=0,0&width=32&height=16&sun=0,-30&metering=auto");
    CHECK(Studio().frame(*scene, view).meteredStops == 0);
}

TEST_CASE("A fixed exposure depends neither on the aim nor on the trees overhead") {
    const auto scene = sceneOf(kWood);
    const auto exposureOf = [&](const std::string& camera) {
        const View view = viewOf(*scene, camera + "&sun=90,20&width=8&height=8&layer=depth");
        return PreparedPicture(*scene, view, kSmallPiecePixels).ambience().light.exposure;
    };
    const float usual = exposureOf("eye=0,0,60&heading=270");
    CHECK(exposureOf("eye=0,0,60&heading=90&pitch=20") == usual);
    CHECK(exposureOf("eye=0,0&heading=270") == usual);
}

TEST_CASE("A camera that stands in a bush of the undergrowth sees out of it, but not out of a placed one") {
    constexpr std::string_view kMeadow =
        R"("grass": [], "forest": {"cover": {"fraction": 0}, "species": ["beech"]})";
    const auto meadow = sceneOf(kMeadow);
    Plant bush;
    for (int step = 0; step < 40; ++step) {
        const Quad quad = Quad::containing({64.0 * step, 0}, kPlantLevel);
        for (const auto& [plant, stand] :
             Placement(*meadow, meadow->file.seed).plantsIn(PlantLayer::Scrub, quad)) {
            if (meadow->species[plant.species].name == "hazel" &&
                plant.size.heightMetres > bush.size.heightMetres)
                bush = plant;
        }
    }
    REQUIRE(bush.size.heightMetres > 3);
    Studio studio;
    const auto shareOfLeaves = [&](const Scene& scene, double heightMetres, std::string_view aim) {
        const View view = viewOf(scene, fmt::format("eye={},{},{}&{}&width=128&height=128&layer=depth",
                                                    bush.ground.x, bush.ground.y, heightMetres, aim));
        const std::vector<float> depths = studio.frame(scene, view).labels.depthsMetres.values();
        return static_cast<double>(
                   std::ranges::count_if(depths, [](float metres) { return metres > 0 && metres < 4; })) /
               static_cast<double>(depths.size());
    };
    CHECK(shareOfLeaves(*meadow, 1.7, "pitch=90&fov=20") == 0);
    CHECK(shareOfLeaves(*meadow, bush.size.heightMetres + 1.5, "pitch=-90&fov=20") > 0.3);
    // A measurement of the canopy has the whole scene, and so has every view of a training set.
    CHECK(shareOfLeaves(*meadow, 1.7, "pitch=90&projection=fisheye") > 0.3);
    const dvec3 byItsTop(bush.ground + dvec2(0.5 * bush.size.crownDiameterMetres + 0.5, 0),
                         bush.size.heightMetres - 0.1);
    CHECK_FALSE(isClearOfPlants(Placement(*meadow, meadow->file.seed), byItsTop));
    const auto garden =
        sceneOf(fmt::format(R"({}, "plants": [{{"species": "hazel", "at": [{}, {}], "height_m": 4}}])",
                            kMeadow, bush.ground.x, bush.ground.y));
    CHECK(shareOfLeaves(*garden, 1.7, "pitch=90&fov=20") > 0.3);
}

TEST_CASE("Highlights clip to white") {
    const auto scene = sceneOf("");
    const Image sky = Studio().picture(*scene, "eye=0,0&pitch=30&width=8&height=8&cloud_cover=1&exposure=3");
    CHECK(sky.at(4, 4) == u8vec4(255));
}

}  // namespace verdure::test
