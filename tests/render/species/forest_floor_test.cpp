#include "render/bake/plant_bake.hpp"
#include "tests/render/species/measures.hpp"
#include "tests/support/catch.hpp"

namespace verdure {

TEST_CASE("Ferns and logs are light, and every level hides about as much as the finest") {
    const Species species = loadSpecies(GENERATE("fern", "log"));
    const std::vector<PlantMaterial> materials = buildMaterials(species);
    REQUIRE(species.variants == 2);
    const PlantModel model = buildModel(species, GENERATE(0, 1), false);
    CAPTURE(species.name);
    CHECK(test::triangleCount(model, 0) < 4000);
    CHECK(test::triangleCount(model, kMeshLevels - 1) <= 300);
    for (const int axis : {1, 2}) {
        const double finest = test::silhouetteSquareMetres(model, materials, 0, axis);
        for (int level = 1; level < kMeshLevels; ++level) {
            CAPTURE(axis, level);
            CHECK(test::silhouetteSquareMetres(model, materials, level, axis) ==
                  Approx(finest).epsilon(0.15));
        }
    }
}

TEST_CASE("In winter a fern's fronds are dead, and most lie low") {
    const Species fern = loadSpecies("fern");
    const std::vector<PlantMaterial> materials = buildMaterials(fern);
    const PlantPart summer = buildModel(fern, 0, false).parts.front();
    const PlantPart winter = buildModel(fern, 0, true).parts.front();
    CHECK(materials[summer.material].foliage);
    CHECK_FALSE(materials[winter.material].foliage);
    const auto summedHeight = [](const PlantPart& part) {
        float sum = 0;
        for (const PlantVertex& vertex : part.vertices) sum += vertex.anchor.z;
        return sum;
    };
    CHECK(summedHeight(winter) < 0.5F * summedHeight(summer));
}

TEST_CASE("The oldest fronds of a fern turn rusty, but no stalk of a reed or a herb does") {
    const auto reddest = [](const char* name) {
        const PlantModel model = buildModel(loadSpecies(name), 0, false);
        float ratio = 0;
        for (const PlantVertex& vertex : model.parts.front().vertices)
            ratio = std::max(ratio, vertex.colour.r / vertex.colour.g);
        return ratio;
    };
    CHECK(reddest("fern") > 1.6F);
    CHECK(reddest("reed") < 1.5F);
    CHECK(reddest("willowherb") < 1.5F);
}

TEST_CASE("A log lies along x, a little sunk, and its bake keeps its length") {
    const Species log = loadSpecies("log");
    const PlantModel model = buildModel(log, GENERATE(0, 1), false);
    const Box3 bounds = test::boundsOf(model);
    CHECK(bounds.size().x == Approx(model.size.crownDiameterMetres).epsilon(0.05));
    CHECK(bounds.size().y < 0.4 * bounds.size().x);
    CHECK(bounds.min.z == Approx(-0.08).margin(0.05));
    CHECK(bakePlant(model, buildMaterials(log)).shape.model.filledCrownMetres ==
          model.size.crownDiameterMetres);
}

TEST_CASE("A log's moss grows on top") {
    const Species log = loadSpecies("log");
    const Image albedo = buildMaterials(log).front().albedo;
    const PlantModel model = buildModel(log, 0, false);
    const auto greenShare = [&](float up) {
        vec2 greenAndAll(0);
        for (const PlantVertex& vertex : model.parts.front().vertices) {
            const u8vec4 colour = test::texelAt(albedo, vertex.uv);
            if (up * vertex.normal.z > 0.8F) greenAndAll += vec2(colour.g > colour.r, 1);
        }
        return greenAndAll.x / greenAndAll.y;
    };
    CHECK(greenShare(1) > 0.3F);
    CHECK(greenShare(-1) < 0.03F);
}

}  // namespace verdure
