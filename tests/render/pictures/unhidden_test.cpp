#include <fmt/core.h>

#include "render/output/codec/json_text.hpp"
#include "render/output/frame_report.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/studio.hpp"

namespace verdure::test {
namespace {

OrderedJson plantsSeen(Studio& studio, const std::string& members, const std::string& query) {
    const auto scene = sceneOf(R"("size_m": 600, "grass": [], "scenery": false, )" + members);
    const View view = viewOf(*scene, query + "&layers=instance&width=240&height=240");
    return OrderedJson::parse(frameReport({*scene, view, studio.frame(*scene, view)}))["plants"];
}

/// The first of the scene's placed plants.
OrderedJson firstPlantSeen(Studio& studio, const std::string& plants, const std::string& query) {
    for (const OrderedJson& plant : plantsSeen(studio, fmt::format(R"("plants": [{}])", plants), query)) {
        if (plant["id"].get<std::string>().ends_with("_0")) return plant;
    }
    return nullptr;
}

/// Left, top, right and bottom.
dvec4 edgesOf(const OrderedJson& box) {
    const auto [x, y, width, height] = box.get<std::array<double, 4>>();
    return {x, y, x + width, y + height};
}

}  // namespace

TEST_CASE("A hidden tree's visible fraction and full box are those of the same tree drawn alone") {
    Studio studio;
    const auto [species, query] = GENERATE(
        table<std::string, std::string>({{"oak", "eye=0,-60,8&pitch=2"},
                                         {"oak", "eye=0,-60,8&pitch=2&season=winter"},
                                         {"spruce", "eye=0,-200,10&pitch=0"},
                                         {"spruce", "eye=0,-60,30&pitch=-15&heading=20"},
                                         {"pine", "target=0,0&pitch=-10&projection=orthographic&span=40"}}));
    CAPTURE(species, query);
    const std::string tree = fmt::format(R"({{"species": "{}", "at": [0, 0], "height_m": 22}})", species);
    const OrderedJson alone = firstPlantSeen(studio, tree, query);
    const OrderedJson hidden =
        firstPlantSeen(studio, tree + R"(, {"species": "spruce", "at": [-3, -14], "height_m": 24})", query);
    const double share = hidden["pixels"].get<double>() / alone["pixels"].get<double>();
    REQUIRE(share < 0.85);
    CHECK(alone["visible_fraction"].get<double>() > 0.97);
    CHECK(hidden["visible_fraction"].get<double>() == Approx(share).epsilon(0.15));
    const dvec4 truth = edgesOf(alone["box"]);
    const dvec4 off = glm::abs(edgesOf(hidden["full_box"]) - truth);
    CHECK(std::max({off.x, off.y, off.z, off.w}) <= 1 + 0.08 * (truth.w - truth.y));
}

TEST_CASE("A trunk's box holds the trunk and not the limbs, and is null where none of it shows") {
    Studio studio;
    const std::string oak = R"({"species": "oak", "at": [0, 0], "height_m": 22})";
    const OrderedJson bare = firstPlantSeen(studio, oak, "eye=0,-50,8&pitch=3&season=winter");
    const dvec4 trunk = edgesOf(bare["trunk_box"]);
    const dvec4 whole = edgesOf(bare["box"]);
    CHECK(trunk.w == whole.w);
    CHECK((trunk.x < 120 && trunk.z > 120));
    CHECK(trunk.z - trunk.x < 0.25 * (whole.z - whole.x));
    CHECK(firstPlantSeen(studio, oak, "eye=6,-30,13&fov=4&pitch=0")["trunk_box"].is_null());
}

TEST_CASE("The saplings of the undergrowth are labelled as trees, and its herbs and seedlings are not") {
    Studio studio;
    const OrderedJson plants =
        plantsSeen(studio, R"("forest": {"cover": {"fraction": 0.4}, "species": ["pine"], "undergrowth": 3})",
                   "eye=0,0,4&fov=70&quality=draft");
    size_t saplings = 0;
    for (const OrderedJson& plant : plants) {
        if (!plant["id"].get<std::string>().starts_with("u_")) continue;
        ++saplings;
        CHECK(plant["species"] == "pine");
        CHECK(plant["height_m"].get<double>() >= 0.99);
    }
    CHECK(saplings > 3);
}

}  // namespace verdure::test
