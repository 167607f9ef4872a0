// Which plants the device draws as meshes, and how finely.
#include <fmt/core.h>

#include "render/frame/frame_plan.hpp"
#include "shaders/mesh_choice.h"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/studio.hpp"
#include "tests/support/tree_folder.hpp"

namespace verdure::test {

TEST_CASE("A tree takes each mesh level in turn as it shrinks, and then none") {
    constexpr double kTreeMetres = 20;
    const auto tree =
        sceneOf(R"("grass": [], "plants": [{"species": "spruce", "at": [0, 0], "height_m": 20}])");
    const auto bare = sceneOf(R"("grass": [])");
    Studio studio;
    uint64_t finer = UINT32_MAX;
    for (const double pixels : {2200, 1100, 600, 355, 205, 100}) {
        CAPTURE(pixels);
        const std::string query =
            fmt::format("projection=orthographic&target=0,0&pitch=-90&width=16&height=16&layer=depth&span={}",
                        16 * kTreeMetres * gpu::kPlacedPlantBoost / pixels);
        const Counters counters = studio.frame(*tree, viewOf(*tree, query)).counters;
        const uint64_t triangles =
            counters.at("triangles") - studio.frame(*bare, viewOf(*bare, query)).counters.at("triangles");
        CHECK(counters.at("plants_as_meshes") == (pixels > 150 ? 1 : 0));
        CHECK(triangles < 0.7 * finer);
        finer = triangles;
    }
}

TEST_CASE("A round bush is a mesh sooner than a slender tree, and a stone sooner still") {
    const auto isMeshAt = [](const char* species, double pixels, float heightMetres = 4) {
        const auto scene = sceneOf(
            fmt::format(R"("grass": [], "plants": [{{"species": "{}", "at": [0, 0], "height_m": {}}}])",
                        species, heightMetres));
        const PlantSize size = typicalSize(loadSpecies(species, {}), heightMetres, 1);
        const std::string query = fmt::format(
            "projection=orthographic&target=0,0&pitch=-90&width=16&height=16&layer=depth&span={}",
            16 * std::max(size.heightMetres, size.crownDiameterMetres) * gpu::kPlacedPlantBoost / pixels);
        return Studio().frame(*scene, viewOf(*scene, query)).counters.at("plants_as_meshes") == 1;
    };
    CHECK_FALSE(isMeshAt("italian-cypress", 125));
    CHECK(isMeshAt("hazel", 135));
    CHECK_FALSE(isMeshAt("hazel", 60));
    CHECK(isMeshAt("hazel", 90, 2));
    CHECK(isMeshAt("boulder", 60));
}

TEST_CASE("Rubble is drawn as a mesh or not at all, since a card would stand out of a slope") {
    const auto scene =
        sceneOf(R"("grass": [], "plants": [{"species": "rubble", "at": [0, 0], "height_m": 0.22}])");
    Studio studio;
    const auto raisedPixelsAt = [&](int width) {
        const std::string query = fmt::format(
            "projection=orthographic&target=0,0&pitch=-90&span=4&width={0}&height={0}&layer=depth", width);
        const Frame frame = studio.frame(*scene, viewOf(*scene, query));
        const auto& depths = frame.labels.depthsMetres;
        return pixelsWhere(Image(ivec2(width)),
                           [&](int x, int y) { return depths.at(x, y) < depths.at(0, 0) - 0.03F; })
            .size();
    };
    CHECK(raisedPixelsAt(128) > 300);
    CHECK(raisedPixelsAt(16) == 0);
}

TEST_CASE("Trees beside the view are not meshes, though their quad is in it") {
    const auto scene = sceneOf(R"("grass": [], "plants": [
        {"species": "spruce", "at": [4, 32], "height_m": 10}, {"species": "spruce", "at": [60, 32], "height_m": 10}])");
    Studio studio;
    const auto countersOver = [&](double span) {
        const std::string query =
            fmt::format("projection=orthographic&target=4,32&pitch=-90&width={}&height=8&layer=depth&span={}",
                        6 * span, span);
        return studio.frame(*scene, viewOf(*scene, query)).counters;
    };
    CHECK(countersOver(130).at("plants_as_meshes") == 2);
    CHECK(countersOver(10).at("plants_tested_as_meshes") == 2);
    CHECK(countersOver(10).at("plants_as_meshes") == 1);
}

TEST_CASE("A leaning tree's top shows in a view that its foot is far from") {
    const TreeFolder folder;
    const auto scene = folder.listed(
        "species,x,y,height_m,crown_diameter_m,variant,yaw_deg,lean_east,lean_north,traits\n"
        "spruce,0,0,30,3,0,0,0.25,0.25,5\n",
        R"("grass": [])");
    Studio studio;
    const auto coverOver = [&](int at) {
        return meanCover(
            studio.picture(*scene, fmt::format("projection=orthographic&target={0},{0}&pitch=-90&heading=45&"
                                               "span=2&width=64&height=64&layer=cover",
                                               at)));
    };
    CHECK(coverOver(7) > 0.05);
    CHECK(coverOver(-7) == 0);
}

TEST_CASE("When too many trees are large enough to be meshes, the largest are") {
    const auto scene =
        sceneOf(R"("grass": [], "forest": {"cover": {"fraction": 0.7}, "species": ["spruce"]})");
    View view =
        viewOf(*scene, "eye=0,0,200&pitch=-30&fov=45&width=256&height=192&layer=depth&quality=reference");
    Studio studio;
    const Frame whole = studio.frame(*scene, view);
    constexpr size_t kMostMeshes = PlanLimits().meshes;
    REQUIRE(whole.counters.at("plants") > 2 * kMostMeshes);
    CHECK(whole.counters.at("plants_as_meshes") <= kMostMeshes);
    CHECK(whole.counters.at("plants_as_meshes") > 0.95 * kMostMeshes);

    // A window holds few enough trees for all to be meshes.
    constexpr ivec2 kWindow(16, 8);
    const auto shareAlikeAt = [&, camera = view.camera](ivec2 origin) {
        view.camera = camera.window(origin, kWindow);
        const Frame part = studio.frame(*scene, view);
        REQUIRE(part.counters.at("plants_as_meshes") < 0.9 * kMostMeshes);
        const size_t alike =
            pixelsWhere(Image(kWindow), [&](int x, int y) {
                return std::abs(part.labels.depthsMetres.at(x, y) -
                                whole.labels.depthsMetres.at(origin.x + x, origin.y + y)) < 0.05;
            }).size();
        return static_cast<double>(alike) / (kWindow.x * kWindow.y);
    };
    // A small tree is a card even this near, so several windows are sampled.
    CHECK((shareAlikeAt({88, 180}) + shareAlikeAt({120, 180}) + shareAlikeAt({152, 180})) / 3 > 0.95);
    // The giants of an old stand are meshes even this far away, so several stands are sampled.
    CHECK((shareAlikeAt({56, 36}) + shareAlikeAt({120, 36}) + shareAlikeAt({184, 36})) / 3 < 0.5);
}

}  // namespace verdure::test
