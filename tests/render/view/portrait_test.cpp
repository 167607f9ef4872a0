#include "render/view/portrait.hpp"

#include "render/species/plant_model.hpp"
#include "render/species/variant_choice.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"

namespace verdure {
namespace {

/// A species as a query poses it.
struct Portrait {
    explicit Portrait(const std::string& species, const std::string& query = "")
        : request(test::requestOf(query)),
          scene(posePortrait(openPortrait(loadSpecies(species)), request)),
          view(portraitView(*scene, request)) {}

    const PlacedPlant& plant() const { return scene->file.plants.at(0); }
    PlantModel model() const {
        return buildModel(scene->species[0], plant().variant.value(), /*leafless=*/false);
    }

    Request request;
    std::shared_ptr<const Scene> scene;
    View view;
};

/// The box that a model fills, in shares of the picture.
Box2 sharesFilledBy(const PlantModel& model, const Camera& camera) {
    Box2 shares;
    for (const PlantPart& part : model.parts) {
        for (const PlantVertex& vertex : part.vertices)
            shares.add(dvec2(camera.project(vertex.anchor + vertex.offset)) / dvec2(camera.sizePixels));
    }
    return shares;
}

}  // namespace

TEST_CASE("A portrait holds the whole plant and fills the picture, from any angle") {
    const std::string query =
        GENERATE("", "width=200&height=600", "heading=130&pitch=-60", "fov=70", "projection=orthographic");
    const Portrait oak("oak", query);
    const Camera& camera = oak.view.camera;
    const Box2 shares = sharesFilledBy(oak.model(), camera);
    CAPTURE(query);
    CHECK(Box2{dvec2(0), dvec2(1)}.contains(shares.min));
    CHECK(Box2{dvec2(0), dvec2(1)}.contains(shares.max));
    CHECK(std::max(shares.size().x, shares.size().y) > 0.7);
    CHECK(camera.eye.z > 0);
}

TEST_CASE("A portrait is lit from the camera's side, and has ground only under a sky") {
    const View turned = Portrait("pine", "heading=200").view;
    CHECK(glm::dot(turned.sun.direction, turned.camera.forward) < 0);
    CHECK(turned.showGround);
    CHECK_FALSE(Portrait("pine", "background=ffffff").view.showGround);
    CHECK(Portrait("pine", "sun=10,5").view.sun.elevationDegrees == 5);
}

TEST_CASE("A portrait has its eye above the ground, for every low plant and for trees of each shape") {
    std::vector<std::string> names = builtInSpeciesNames();
    std::erase_if(names, [](const std::string& name) { return loadSpecies(name).standHeightMetres > 10; });
    names.insert(names.end(), {"spruce", "oak", "poplar", "tropical", "palm", "snag", "redwood", "bamboo"});
    for (const std::string& name : names) {
        CAPTURE(name);
        CHECK(Portrait(name).view.camera.eye.z > 0);
    }
}

TEST_CASE("A portrait looks down on a low, wide plant, but not on a wide tree") {
    CHECK(Portrait("heather").view.camera.forward.z < 0);
    CHECK(Portrait("umbrella-thorn").view.camera.forward.z > 0);
}

TEST_CASE("A turntable keeps one distance, holds the whole plant, and turns its light with the camera") {
    const Portrait oak("oak", "frames=12&orbit=360&width=200&height=200");
    const PlantModel model = oak.model();
    const Camera& first = oak.view.camera;
    const double height = sharesFilledBy(model, first).size().y;
    REQUIRE(oak.view.turntable.size() == 11);
    CHECK(oak.view.turntable[2].camera.eye.x == Approx(first.eye.y));
    for (const View& later : oak.view.turntable) {
        const Box2 shares = sharesFilledBy(model, later.camera);
        CHECK(Box2{dvec2(0), dvec2(1)}.contains(shares.min));
        CHECK(Box2{dvec2(0), dvec2(1)}.contains(shares.max));
        CHECK(shares.size().y == Approx(height).epsilon(0.06));
        CHECK(glm::length(later.camera.eye) == Approx(glm::length(first.eye)));
        CHECK(glm::dot(later.sun.direction, later.camera.right) ==
              Approx(glm::dot(oak.view.sun.direction, first.right)));
    }
}

TEST_CASE("A portrait's plant follows its variant, form, height and seed") {
    const Portrait usual("oak");
    const Species& oak = usual.scene->species[0];
    CHECK(usual.plant().variant >= oak.forestVariants);
    CHECK(Portrait("oak", "form=forest").plant().variant < oak.forestVariants);
    CHECK(Portrait("oak", "variant=1").plant().variant == 1);
    CHECK_THROWS_WITH(Portrait("oak", "variant=99"), Catch::Contains("has variants 0 to"));

    const Portrait young("oak", "plant_height=2");
    CHECK(young.plant().heightMetres == 2);
    CHECK(lifeStageOf(oak, young.plant().variant.value()) == LifeStage::Sapling);
    CHECK(young.plant().openness > Portrait("oak", "plant_height=2&form=forest").plant().openness);

    const auto outlineOf = [&](const std::string& query) {
        return sharesFilledBy(Portrait("oak", query).model(), usual.view.camera).min;
    };
    CHECK(outlineOf("seed=2") == outlineOf("seed=2"));
    CHECK(outlineOf("seed=2") != outlineOf("seed=3"));
}

}  // namespace verdure
