#include <fmt/core.h>

#include <glm/packing.hpp>
#include <map>

#include "render/plants/pattern.hpp"
#include "render/plants/plant_producer.hpp"
#include "render/plants/plant_query.hpp"
#include "render/terrain/height_field.hpp"
#include "shaders/traits.h"
#include "tests/support/catch.hpp"
#include "tests/support/geotiff.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure::test {
namespace {

std::shared_ptr<const Scene> evenForest(double cover, std::string_view more = "") {
    return sceneOf(
        fmt::format(R"("forest": {{"cover": {{"fraction": {}}}, "species": ["spruce"]}}{})", cover, more));
}

std::vector<Plant> plantsIn(const Scene& scene, const Box2& box, uint32_t seed = 1) {
    std::vector<Plant> plants;
    forEachPlant(scene, seed, box, [&](const Plant& plant) {
        plants.push_back(plant);
        return true;
    });
    return plants;
}

struct Patchiness {
    double mean;
    double gain;  ///< The variance between quads, over what independent trees would give.
};

template <typename ValueOf>
Patchiness patchinessOf(const std::vector<Plant>& plants, ValueOf valueOf) {
    std::map<std::pair<int, int>, dvec2> byQuad;
    dvec2 moments(0);
    for (const Plant& plant : plants) {
        const auto value = static_cast<double>(valueOf(plant));
        byQuad.try_emplace({plant.id.quad.x, plant.id.quad.y}, 0).first->second += dvec2(value, 1);
        moments += dvec2(value, square(value)) / static_cast<double>(plants.size());
    }
    double between = 0;
    for (const auto& [quad, sums] : byQuad) between += sums.y * square(sums.x / sums.y - moments.x);
    return {moments.x, between / static_cast<double>(byQuad.size()) / (moments.y - square(moments.x))};
}

constexpr double kHectares = 16;
const Box2 kPlot{dvec2(-200), dvec2(200)};

}  // namespace

TEST_CASE("The area of crowns follows the logarithm of the gaps between them") {
    const auto crownArea = [](double cover) {
        double area = 0;
        for (const Plant& plant : plantsIn(*evenForest(cover), kPlot))
            area += square(plant.size.crownDiameterMetres);
        return area;
    };
    CHECK(crownArea(0.8) / crownArea(0.5) == Approx(std::log(0.2) / std::log(0.5)).epsilon(0.15));
    CHECK(crownArea(0.2) / crownArea(0.1) == Approx(std::log(0.8) / std::log(0.9)).epsilon(0.15));
    CHECK(crownArea(0) == 0);
}

TEST_CASE("A closed stand has a real stand's density, and heights that vary by a third") {
    const std::vector<Plant> plants = plantsIn(*evenForest(0.7), kPlot);
    CHECK(static_cast<double>(plants.size()) / kHectares > 400);
    CHECK(static_cast<double>(plants.size()) / kHectares < 1500);

    std::vector<float> heights(plants.size());
    std::transform(plants.begin(), plants.end(), heights.begin(),
                   [](const Plant& plant) { return plant.size.heightMetres; });
    std::sort(heights.begin(), heights.end());
    CHECK(heights[heights.size() / 4] < 0.75 * heights[heights.size() * 9 / 10]);
}

TEST_CASE("Age, death and autumn come in patches, which keep the means") {
    const auto scene =
        sceneOf(R"("forest": {"cover": {"fraction": 0.6}, "species": ["oak"], "dead_share": 0.05})");
    const std::vector<Plant> plants = plantsIn(*scene, {dvec2(-1280), dvec2(1280)});
    const Patchiness dead = patchinessOf(plants, [](const Plant& tree) { return tree.species == 0 ? 0 : 1; });
    CHECK(dead.mean == Approx(0.05).margin(0.008));
    CHECK(dead.gain > 4);
    const Patchiness late =
        patchinessOf(plants, [](const Plant& tree) { return gpu::latenessOf(tree.traits); });
    CHECK(late.mean == Approx(0.5).margin(0.05));
    CHECK(late.gain > 20);
    CHECK(patchinessOf(plants, [](const Plant& tree) { return tree.size.heightMetres; }).gain > 10);
    CHECK(patchinessOf(plants, [](const Plant& tree) { return tree.yawRadians; }).gain < 1.3);
}

TEST_CASE("No tree stands in a cell whose cover is 0, and counts follow the others") {
    const TemporaryFolder folder;
    const RasterGrid grid{.cells = {30, 12}};
    const auto stripeOf = [&](dvec2 point) {
        return static_cast<size_t>((point.x - grid.southWest.x) / 300);
    };
    writeGeoTiff(folder.path() / "cover.tif", grid, [&](dvec2 point) {
        return std::array{70.0, 0.0, 25.0}.at(stripeOf(point));
    });
    const auto scene =
        sceneOf(R"("forest": {"cover": {"file": "cover.tif"}, "species": ["pine"]})", folder.path());

    std::array<int, 4> counts{};
    for (const Plant& plant : plantsIn(*scene, scene->boundsGround))
        ++counts.at(stripeOf((*scene->crsFromGround)(plant.ground)));
    CHECK(counts[1] == 0);
    CHECK(counts[2] > 500);
    CHECK(counts[0] > 2 * counts[2]);
}

TEST_CASE("Trees keep their spacing across the borders of quads") {
    const std::vector<Plant> plants = plantsIn(*evenForest(0.85), {dvec2(-96), dvec2(96)});
    int pairsAcrossBorders = 0;
    double tightest = 1e9;
    for (const Plant& plant : plants) {
        for (const Plant& other : plants) {
            if (other.id.quad == plant.id.quad || other.id.point > plant.id.point) continue;
            const double apart = glm::distance(plant.ground, other.ground);
            pairsAcrossBorders += apart < 6 ? 1 : 0;
            tightest = std::min(tightest, apart / spacingMetresAtRank(static_cast<int>(plant.id.point)));
        }
    }
    CHECK(pairsAcrossBorders > 300);
    CHECK(tightest >= 0.999);
}

TEST_CASE("Every tree stands on the height function") {
    const auto scene = evenForest(0.5, R"(, "elevation": {"noise": {"high_m": 900, "wavelength_m": 2000}})");
    const std::vector<Plant> plants = plantsIn(*scene, {dvec2(300), dvec2(400)});
    REQUIRE(plants.size() > 100);
    for (const Plant& plant : plants)
        REQUIRE(plant.elevationMetres == Approx(groundHeight(*scene, plant.ground)).margin(1e-3));
}

TEST_CASE("A tree is the same whatever box asks for it, and another seed redraws the stand") {
    const auto scene = evenForest(0.6);
    const Plant tree = plantsIn(*scene, kPlot).at(1234);
    const Box2 around = Box2{tree.ground, tree.ground}.grown(0.01);
    const std::vector<Plant> found = plantsIn(*scene, around);
    REQUIRE(found.size() == 1);
    CHECK(found[0].traits == tree.traits);
    CHECK(found[0].size.heightMetres == tree.size.heightMetres);
    const std::vector<Plant> redrawn = plantsIn(*scene, around, 2);
    CHECK((redrawn.empty() || redrawn[0].traits != tree.traits));
}

TEST_CASE("A share of a quad's forest is the start of its whole tile, so trees stay as the camera nears") {
    const auto scene = evenForest(0.8);
    const Placement placement(*scene, 1);
    size_t ofShare = 0;
    size_t ofWhole = 0;
    for (int x = 0; x < 20; ++x) {
        const Quad quad = Quad::containing({x * kPlantQuadMetres, 0}, kPlantLevel);
        const auto part = plantTileOf(placement, PlantLayer::Forest, quad, {0.4F});
        const auto whole = plantTileOf(placement, PlantLayer::Forest, quad);
        REQUIRE(part->plants.size() <= whole->plants.size());
        REQUIRE(std::memcmp(part->plants.data(), whole->plants.data(), part->bytes()) == 0);
        ofShare += part->plants.size();
        ofWhole += whole->plants.size();
    }
    CHECK(static_cast<double>(ofShare) / static_cast<double>(ofWhole) == Approx(0.4).margin(0.04));
}

TEST_CASE("Leaving out the overtopped trees spares many of them, but little cover and no tree in the open") {
    const auto countAndCover = [](double cover, Portion portion) {
        const auto scene = evenForest(cover);
        const Placement placement(*scene, 1);
        dvec2 sums(0);
        for (int x = 0; x < 20; ++x) {
            const Quad quad = Quad::containing({x * kPlantQuadMetres, 0}, kPlantLevel);
            for (const auto& [plant, stand] : placement.plantsIn(PlantLayer::Forest, quad, portion))
                sums += dvec2(1, square(plant.size.crownDiameterMetres));
        }
        return sums;
    };
    const dvec2 left = countAndCover(0.85, {.withOvertopped = false}) / countAndCover(0.85, {});
    CHECK(left.x < 0.75);
    CHECK(left.y > 0.88);
    CHECK(countAndCover(0.15, {.withOvertopped = false}) == countAndCover(0.15, {}));
}

TEST_CASE("A tile keeps a plant's place to a millimetre, 1,000 km from the origin") {
    const auto scene = evenForest(0.6);
    const Placement placement(*scene, 1);
    const Quad quad = Quad::containing({1e6, -1e6}, kPlantLevel);
    const auto tile = plantTileOf(placement, PlantLayer::Forest, quad);
    const std::vector<SitedPlant> plants = placement.plantsIn(PlantLayer::Forest, quad);
    REQUIRE(plants.size() > 50);
    for (const SitedPlant& sited : plants) {
        const auto packed = std::find_if(tile->plants.begin(), tile->plants.end(), [&](const auto& plant) {
            return plant.traits == sited.plant.traits;
        });
        REQUIRE(packed != tile->plants.end());
        REQUIRE(
            glm::distance(quad.origin() + dvec2(glm::unpackUnorm2x16(packed->position) * kPlantQuadMetres),
                          sited.plant.ground) < 1e-3);
    }
}

}  // namespace verdure::test
