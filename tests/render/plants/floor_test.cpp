// Where grass and undergrowth stand.
#include <fmt/core.h>

#include <map>

#include "render/core/files.hpp"
#include "render/output/codec/picture.hpp"
#include "render/plants/clump_producer.hpp"
#include "render/plants/pattern.hpp"
#include "render/plants/placement.hpp"
#include "render/plants/quad_site.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/land_field.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure::test {
namespace {

constexpr std::string_view kTwoLayers =
    R"("grass": [{"textures": ["fine-grass"], "spacing_m": 0.4}, {"textures": ["poppy"], "habitat": "flowers"}])";

template <typename Visit>
void forEachQuad(double halfSideMetres, int level, Visit visit) {
    const Quad first = Quad::containing(dvec2(-halfSideMetres), level);
    const Quad end = Quad::containing(dvec2(halfSideMetres), level);
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) visit(Quad{level, x, y});
    }
}

std::vector<dvec2> clumpsOf(const Scene& scene, size_t layer, double halfSideMetres) {
    std::vector<dvec2> points;
    forEachQuad(halfSideMetres, clumpLevelOf(scene, layer), [&](const Quad& quad) {
        for (const Clump& clump : clumpTileOf(scene, 1, layer, quad)->clumps)
            points.push_back(quad.origin() + quad.sizeMetres() * dvec2(clump.inQuad));
    });
    return points;
}

double countIn(const std::vector<dvec2>& points, const Box2& box) {
    return static_cast<double>(
        std::count_if(points.begin(), points.end(), [&](dvec2 point) { return box.contains(point); }));
}

std::vector<Plant> undergrowthOf(const Scene& scene) {
    const Placement placement(scene, 1);
    std::vector<Plant> plants;
    forEachQuad(192, kPlantLevel, [&](const Quad& quad) {
        for (const PlantLayer layer : {PlantLayer::Undergrowth, PlantLayer::Scrub}) {
            for (const SitedPlant& sited : placement.plantsIn(layer, quad)) plants.push_back(sited.plant);
        }
    });
    return plants;
}

std::map<std::string, int> censusUnder(double cover) {
    const auto scene =
        sceneOf(fmt::format(R"("forest": {{"cover": {{"fraction": {}}}, "species": ["beech"]}})", cover));
    std::map<std::string, int> counts;
    for (const Plant& plant : undergrowthOf(*scene)) ++counts[scene->species[plant.species].name];
    return counts;
}

}  // namespace

TEST_CASE("Grass and flowers stand only where the map says, at their layer's spacing") {
    Image map(ivec2(64), u8vec4(255));
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 32; ++x) {
            map.at(x, y) = {0, 0, 0, 255};
            map.at(x + 32, y) = {0xed, 0x1c, 0x24, 255};
            map.at(x, y + 32) = {128, 128, 128, 255};
        }
    }
    const TemporaryFolder folder;
    writeFileWhole(folder.path() / "map.png", encodePng(map));
    const auto scene = sceneOf(
        fmt::format(R"("size_m": 64, "grass_map": {{"file": "map.png"}}, {})", kTwoLayers), folder.path());
    const std::vector<dvec2> grass = clumpsOf(*scene, 0, 32);
    const std::vector<dvec2> flowers = clumpsOf(*scene, 1, 32);
    const Box2 black{{-31, 1}, {-1, 31}};
    const Box2 red{{1, 1}, {31, 31}};
    const Box2 grey{{-31, -31}, {-1, -1}};
    const Box2 white{{1, -31}, {31, -1}};
    CHECK(countIn(grass, black) == Approx(square(30 / 0.4)).epsilon(0.03));
    CHECK(countIn(grass, grey) == Approx(square(30 / 0.4) / 2).epsilon(0.06));
    CHECK(countIn(grass, white) == 0);
    CHECK(countIn(flowers, red) == Approx(square(30 / 0.25)).epsilon(0.03));
    CHECK(countIn(flowers, black) + countIn(flowers, grey) + countIn(flowers, white) == 0);
}

TEST_CASE("Flowers gather in drifts over their share of a meadow") {
    const auto scene = sceneOf(
        R"("grass": [{"textures": ["daisy"], "habitat": "flowers", "spacing_m": 1, "drift_share": 0.3, "drift_m": 12}])");
    const std::vector<dvec2> flowers = clumpsOf(*scene, 0, 160);
    CHECK(static_cast<double>(flowers.size()) / square(320) == Approx(0.3).margin(0.05));
    std::vector<double> counts;
    for (int plot = -30; plot < 30; ++plot)
        counts.push_back(countIn(flowers, Box2{{5 * plot, 0}, {5 * plot + 5, 5}}));
    CHECK(*std::min_element(counts.begin(), counts.end()) <= 1);
    CHECK(*std::max_element(counts.begin(), counts.end()) >= 19);
}

TEST_CASE("Only reeds and stones stand in water, and only in the shallows") {
    const auto scene = sceneOf(fmt::format(
        R"("elevation": {{"noise": {{"high_m": 30, "wavelength_m": 150}}}}, "water": {{"level_m": 9}},
           "forest": {{"cover": {{"fraction": 0.35}}, "species": ["birch"]}}, {})",
        kTwoLayers));
    std::vector<dvec2> points = clumpsOf(*scene, 0, 96);
    REQUIRE(points.size() > 1000);
    REQUIRE(static_cast<double>(points.size()) < 0.8 * square(192 / 0.4));
    std::map<std::string, std::vector<dvec2>> waders;
    for (const Plant& plant : undergrowthOf(*scene)) {
        const std::string& name = scene->species[plant.species].name;
        (name == "reed" || name == "boulder" || name == "rubble" ? waders[name] : points)
            .push_back(plant.ground);
    }
    const std::vector<float> ofReeds = waterDepths(*scene, waders["reed"], 0);
    REQUIRE(ofReeds.size() > 100);
    CHECK(std::ranges::max(ofReeds) == Approx(0.5).margin(0.25));
    CHECK(std::ranges::min(ofReeds) > -2.5);
    CHECK(std::ranges::max(waterDepths(*scene, waders["boulder"], 0)) == Approx(0.15).margin(0.1));
    CHECK(std::ranges::max(waterDepths(*scene, waders["rubble"], 0)) == Approx(0.1).margin(0.1));
    const std::vector<float> depths = waterDepths(*scene, points, 0);
    CHECK(*std::max_element(depths.begin(), depths.end()) < 0);
    CHECK(*std::max_element(depths.begin(), depths.end()) > -0.2);
}

TEST_CASE("Undergrowth follows the light that the canopy lets through") {
    std::map<std::string, int> light = censusUnder(0.55);
    std::map<std::string, int> dark = censusUnder(0.96);
    for (const char* name : {"fern", "hazel", "bilberry"}) {
        CAPTURE(name);
        CHECK(light[name] > 2 * dark[name] + 50);
    }
    CHECK(dark["log"] > 100);
    CHECK(dark["boulder"] > 100);
    CHECK(light["beech"] > 1.5 * dark["beech"]);
}

TEST_CASE("A meadow has scrub, young trees, herbs and stones, but nothing of a wood, a shore or a cliff") {
    const std::map<std::string, int> meadow = censusUnder(0);
    for (const char* name : {"bilberry", "willowherb", "hazel", "boulder", "beech"})
        CHECK(meadow.contains(name));
    for (const char* name : {"fern", "log", "reed", "outcrop", "rubble"}) CHECK_FALSE(meadow.contains(name));
}

TEST_CASE("Sagebrush grows in the open in the Rockies, and seldom under their trees") {
    const auto sagebrushUnder = [](double cover) {
        const auto scene = sceneOf(fmt::format(
            R"("region": "northern-rockies", "forest": {{"cover": {{"fraction": {}}}, "species": ["spruce"]}})",
            cover));
        return std::ranges::count_if(undergrowthOf(*scene), [&](const Plant& plant) {
            return scene->species[plant.species].name == "sagebrush";
        });
    };
    CHECK(sagebrushUnder(0) > 100);
    CHECK(sagebrushUnder(0.75) < sagebrushUnder(0) / 5);
}

TEST_CASE("Tall shrubs gather where a wood meets open ground") {
    const auto scene = sceneOf(R"("forest": {"species": ["beech"],
        "cover": {"noise": {"fraction": 0.9, "wooded_share": 0.5, "patch_m": 400}}})");
    const Placement placement(*scene, 1);
    const auto zoneOf = [](const Stand& stand) {
        return stand.shelter < 0.02F ? 0 : (stand.shelter < 0.6F ? 1 : 2);
    };
    dvec3 shrubs(0);
    dvec3 areas(0);
    forEachQuad(384, kPlantLevel, [&](const Quad& quad) {
        const QuadSite site(*scene, quad);
        for (const vec2 point : patternFor(0)) ++areas[zoneOf(site.standAt(quad.origin() + dvec2(point)))];
        for (const auto& [plant, stand] : placement.plantsIn(PlantLayer::Scrub, quad))
            shrubs[zoneOf(stand)] += scene->species[plant.species].name == "hazel" ? 1 : 0;
    });
    const dvec3 densities = shrubs / areas;
    CHECK(densities[1] > 4 * densities[0]);
    CHECK(densities[1] > 4 * densities[2]);
}

TEST_CASE("Outcrops stand on steep ground, and are sunk into it") {
    const auto scene = sceneOf(R"("elevation": {"noise": {"high_m": 400, "wavelength_m": 500}},
        "forest": {"cover": {"fraction": 0}, "species": ["pine"]})");
    std::vector<Plant> outcrops = undergrowthOf(*scene);
    std::erase_if(outcrops,
                  [&](const Plant& plant) { return scene->species[plant.species].name != "outcrop"; });
    REQUIRE(outcrops.size() > 20);
    const auto steep =
        std::ranges::count_if(outcrops, [](const Plant& rock) { return rock.groundNormal.z < 0.87F; });
    CHECK(static_cast<double>(steep) > 0.8 * static_cast<double>(outcrops.size()));
    for (const Plant& rock : outcrops) {
        if (rock.groundNormal.z < 0.87F)
            CHECK(groundHeight(*scene, rock.ground) - rock.elevationMetres >
                  0.1 * rock.size.crownDiameterMetres);
    }
}

TEST_CASE("No loose stone or fallen wood clings to a cliff, though outcrops do") {
    const auto scene = sceneOf(R"("elevation": {"noise": {"high_m": 400, "wavelength_m": 500}},
        "forest": {"cover": {"fraction": 0.4}, "species": ["pine"]})");
    std::map<std::string, double> steepestDegrees;
    for (const Plant& plant : undergrowthOf(*scene)) {
        const Species& species = scene->species[plant.species];
        if (species.kind != PlantKind::Object) continue;
        const double reach = 0.35 * plant.size.crownDiameterMetres;
        const auto rise = [&](dvec2 step) {
            return groundHeight(*scene, plant.ground + step) - groundHeight(*scene, plant.ground - step);
        };
        const double degrees =
            glm::degrees(std::atan2(std::hypot(rise({reach, 0}), rise({0, reach})), 2 * reach));
        steepestDegrees[species.name] = std::max(steepestDegrees[species.name], degrees);
    }
    for (const char* name : {"boulder", "branch", "log"}) {
        CAPTURE(name);
        CHECK(steepestDegrees[name] == Approx(43).margin(2.1));
    }
    CHECK(steepestDegrees["outcrop"] > 50);
}

TEST_CASE("Rubble lies on slopes that can hold it, and its rim does not hang in the air") {
    const auto scene = sceneOf(R"("elevation": {"noise": {"high_m": 400, "wavelength_m": 500}},
        "forest": {"cover": {"fraction": 0}, "species": ["pine"]})");
    std::vector<Plant> patches = undergrowthOf(*scene);
    std::erase_if(patches,
                  [&](const Plant& plant) { return scene->species[plant.species].name != "rubble"; });
    REQUIRE(patches.size() > 200);
    double highestGapMetres = -1;
    float leastUp = 1;
    for (const Plant& patch : patches) {
        leastUp = std::min(leastUp, patch.groundNormal.z);
        const dvec2 gradient = -vec2(patch.groundNormal) / patch.groundNormal.z;
        for (const dvec2 side : {dvec2(1, 0), dvec2(-1, 0), dvec2(0, 1), dvec2(0, -1)}) {
            const dvec2 offset = 0.35 * patch.size.crownDiameterMetres * side;
            const double rimMetres = patch.elevationMetres + glm::dot(gradient, offset);
            highestGapMetres =
                std::max(highestGapMetres, rimMetres - groundHeight(*scene, patch.ground + offset));
        }
    }
    CHECK(highestGapMetres < 0.01);
    CHECK(glm::degrees(std::acos(leastUp)) == Approx(40).margin(2.1));
}

}  // namespace verdure::test
