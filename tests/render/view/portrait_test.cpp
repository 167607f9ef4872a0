#include "render/view/portrait.hpp"

#include "render/species/plant_model.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"

namespace verdure {

TEST_CASE("A portrait holds the whole plant and fills the picture, from any angle") {
    static const Portrait kOak("oak");
    const std::string query =
        GENERATE("", "width=200&height=600", "heading=130&pitch=-60", "fov=70", "projection=orthographic");
    const Camera camera = kOak.view(test::requestOf(query)).camera;
    const PlantModel model =
        buildModel(kOak.scene().species[0], kOak.scene().file.plants[0].variant.value(), /*leafless=*/false);
    Box2 shares;
    for (const PlantPart& part : model.parts) {
        for (const PlantVertex& vertex : part.vertices) {
            shares.add(dvec2(camera.project(vertex.anchor + vertex.offset)) / dvec2(camera.sizePixels));
        }
    }
    CAPTURE(query);
    CHECK(Box2{dvec2(0), dvec2(1)}.contains(shares.min));
    CHECK(Box2{dvec2(0), dvec2(1)}.contains(shares.max));
    CHECK(std::max(shares.size().x, shares.size().y) > 0.7);
    CHECK(camera.eye.z > 0);
}

TEST_CASE("A portrait is lit from the camera's side, and has ground only under a sky") {
    const Portrait pine("pine");
    const View turned = pine.view(test::requestOf("heading=200"));
    CHECK(glm::dot(turned.sun.direction, turned.camera.forward) < 0);
    CHECK(turned.showGround);
    CHECK_FALSE(pine.view(test::requestOf("background=ffffff")).showGround);
    CHECK(pine.view(test::requestOf("sun=10,5")).sun.elevationDegrees == 5);
}

TEST_CASE("A portrait has its eye above the ground, for every low plant and for trees of each shape") {
    std::vector<std::string> names = builtInSpeciesNames();
    std::erase_if(names, [](const std::string& name) { return loadSpecies(name).standHeightMetres > 10; });
    names.insert(names.end(), {"spruce", "oak", "poplar", "tropical", "palm", "snag", "redwood", "bamboo"});
    for (const std::string& name : names) {
        CAPTURE(name);
        CHECK(Portrait(name).view({}, {}).camera.eye.z > 0);
    }
}

TEST_CASE("A portrait looks down on a low, wide plant, but not on a wide tree") {
    CHECK(Portrait("heather").view({}, {}).camera.forward.z < 0);
    CHECK(Portrait("umbrella-thorn").view({}, {}).camera.forward.z > 0);
}

}  // namespace verdure
