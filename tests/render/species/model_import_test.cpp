#include "render/species/import/model_import.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "render/core/hash.hpp"
#include "render/species/limits.hpp"
#include "render/view/subject.hpp"
#include "tests/render/species/panel.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/studio.hpp"

namespace verdure {
namespace {

using nlohmann::json;
using test::kBottom, test::kGreen, test::kRed, test::kTop, test::Panel, test::pngOf, test::shownAt;

/// Small upright cards, scattered through a box 4 m wide and 6 m high.
std::string scatteredCards(int count) {
    std::string text = "mtllib panel.mtl\nusemtl leaf\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
    Random random(3);
    for (int card = 0; card < count; ++card) {
        const vec3 centre{random.between(-2, 2), random.between(0, 6), random.between(-2, 2)};
        const vec3 across = 0.08F * vec3(std::cos(card), 0, std::sin(card));
        const vec3 up(0.04F, 0.08F, 0);
        for (const vec3 corner :
             {centre - across - up, centre + across - up, centre + across + up, centre - across + up}) {
            text += fmt::format("v {} {} {}\n", corner.x, corner.y, corner.z);
        }
        text += "f -4/1 -3/2 -2/3 -1/4\n";
    }
    return text;
}

}  // namespace

TEST_CASE("glTF, GLB and OBJ stand on z with their pictures upright, and gain the normals they lack") {
    Panel panel;
    for (const Species& species : {panel.load("panel.obj"), panel.load("panel.gltf"), panel.loadAsGlb()}) {
        const PlantModel model = buildModel(species, 0, false);
        CHECK(test::isWellFormed(model, 1));
        CHECK(test::boundsOf(model).size() == dvec3(1, 0, 2));
        CHECK(model.parts.front().vertices.front().normal == vec3(0, -1, 0));
        CHECK(species.standHeightMetres == 2);
        CHECK(shownAt(species, kTop) == kRed);
        CHECK(shownAt(species, kBottom) == kGreen);
    }
}

TEST_CASE("Nested node transforms apply, and a model far from the origin is brought to it") {
    Panel panel;
    panel.gltf["nodes"] = json::parse(R"([{"children": [1], "scale": [3, 3, 3], "translation": [50, 20, 0]},
                                          {"mesh": 0, "rotation": [0, 0, 0.70710678, 0.70710678]}])");
    const Box3 bounds = test::boundsOf(buildModel(panel.load("panel.gltf"), 0, false));
    CHECK(glm::distance(bounds.min, dvec3(-3, 0, 0)) < 1e-3);
    CHECK(glm::distance(bounds.max, dvec3(3, 0, 3)) < 1e-3);
}

TEST_CASE("glTF's alpha mode and cut-off decide what is cut out, and cut-outs leave no fringe") {
    Panel panel;
    panel.write("leaf picture.png", pngOf({0, 0, 0, 90}, kGreen));
    CHECK(shownAt(panel.load("panel.gltf"), kTop).a == 255);

    panel.gltf["materials"][0]["alphaMode"] = "MASK";
    const Species masked = panel.load("panel.gltf");
    CHECK(buildMaterials(masked).front().foliage);
    CHECK(shownAt(masked, kTop).a < 128);
    CHECK(shownAt(masked, kTop).g > 150);

    panel.gltf["materials"][0]["alphaCutoff"] = 0.25;
    CHECK(shownAt(panel.load("panel.gltf"), kTop).a >= 128);
}

TEST_CASE("A cut-out's vertex colours blend across its triangles when it is drawn") {
    Panel panel;
    panel.write("leaf picture.png", pngOf({200, 200, 200, 255}, {200, 200, 200, 0}));
    panel.gltf["materials"][0]["alphaMode"] = "MASK";
    panel.gltf["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] =
        0;  // Its places: red grows eastwards.
    REQUIRE(buildModel(panel.load("panel.gltf"), 0, false).parts.front().shape == PartShape::Cards);

    const Subject subject = subjectNamed(panel.pathOf("panel.gltf"));
    const auto posed = subject.stage(subject.scene, {});
    const Image picture = test::Studio().picture(
        *posed, "target=0,0,1.5&heading=0&pitch=0&distance=10&fov=5&width=64&height=64");
    float before = 0;
    for (const int x : {20, 32, 44, 56}) {
        const float redness =
            static_cast<float>(picture.at(x, 32).r) / static_cast<float>(picture.at(x, 32).g);
        CHECK(redness > before + 0.02);
        before = redness;
    }
}

TEST_CASE("A glTF texture transform moves the picture") {
    Panel panel;
    panel.gltf["extensionsUsed"] = {"KHR_texture_transform"};
    panel.gltf["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"]
              ["KHR_texture_transform"] = json::parse(R"({"offset": [0, 0.5], "scale": [1, 0.5]})");
    const Species species = panel.load("panel.gltf");
    CHECK(shownAt(species, kTop) == kGreen);
    CHECK(shownAt(species, kBottom) == kGreen);
}

TEST_CASE("An OBJ's lines may be indented, and its numbers need no zero before their point") {
    const Panel panel;
    panel.write("bare.obj", "v -.5 0 0\r\n  v .5\t0 .25\nv 0 2. .25\nvt .1 .2\nf 1/1 2/1 3/1\n");
    CHECK(test::boundsOf(buildModel(panel.load("bare.obj"), 0, false)).size() == dvec3(1, 0.25, 2));
}

TEST_CASE("An OBJ's mask and normal map are read, whatever folder its exporter named") {
    const Panel panel;
    panel.write("mask.png", pngOf({0, 0, 0, 255}, u8vec4(255)));
    panel.write("normal.png", pngOf({128, 200, 230, 255}, {128, 200, 230, 255}));
    panel.write(
        "panel.mtl",
        "newmtl leaf\r\nmap_Kd C:\\art\\leaf picture.png\r\nmap_d mask.png \r\nmap_Bump normal.png\r\n");
    const Species species = panel.load("panel.obj");
    CHECK(shownAt(species, kTop).a == 0);
    CHECK(shownAt(species, kBottom) == kGreen);
    CHECK(shownAt(species, kBottom, &PlantMaterial::normal) == u8vec4(128, 55, 230, 255));
}

TEST_CASE("An OBJ's texture is scaled and moved by its options, however many numbers they have") {
    const Panel panel;
    const std::string options = GENERATE("-s 1 2 1 -o 0 0.25 0", "-o 0 0.25 -clamp off -s 1 2");
    panel.write("panel.mtl", fmt::format("newmtl leaf\r\nmap_Kd {} leaf picture.png\r\n", options));
    const Species species = panel.load("panel.obj");
    CHECK(shownAt(species, {0, 0, 0.1}) == kGreen);
    CHECK(shownAt(species, {0, 0, 0.4}) == kRed);
    CHECK(shownAt(species, {0, 0, 1.0}) == kGreen);
    CHECK(shownAt(species, {0, 0, 1.4}) == kRed);
}

TEST_CASE("A model's files are found in any letter case, and the exact name wins") {
    Panel panel;
    std::filesystem::create_directory(panel.pathOf("maps"));
    panel.write("maps/Bark.png", pngOf(kGreen, kGreen));
    panel.remove("panel.mtl");
    panel.write("PANEL.MTL", "newmtl leaf\nmap_Kd Maps\\bark.PNG\n");
    CHECK(shownAt(panel.load("panel.obj"), kTop) == kGreen);
    panel.write("maps/bark.PNG", pngOf(kRed, kRed));
    CHECK(shownAt(panel.load("panel.obj"), kTop) == kRed);

    panel.gltf["buffers"][0]["uri"] = "Panel.BIN";
    panel.gltf["images"][0]["uri"] = "Leaf%20Picture.png";
    CHECK(shownAt(panel.load("panel.gltf"), kBottom) == kGreen);
}

TEST_CASE("A model too tall for a plant is taken to be in centimetres or millimetres") {
    Panel panel;
    const auto heightOf = [&](double units) {
        panel.gltf["nodes"][0]["scale"] = {units / 2, units / 2, units / 2};
        return test::boundsOf(buildModel(panel.load("panel.gltf"), 0, false)).size().z;
    };
    CHECK(heightOf(90) == Approx(90));
    CHECK(heightOf(120) == Approx(1.2));
    CHECK(heightOf(3000) == Approx(30));
    CHECK(heightOf(9000) == Approx(9));
    CHECK_THROWS_WITH(heightOf(1e6), mentions("panel.gltf") && mentions("forest.height_m"));
    panel.write("tall.json", R"({"version": 1, "model": "panel.gltf", "forest": {"height_m": 110}})");
    CHECK(panel.load("tall.json").standHeightMetres == 110);
}

TEST_CASE("A species file gives a model its height and habits") {
    const Panel panel;
    panel.write("tall.json",
                R"({"version": 1, "model": "panel.obj", "kind": "shrub", "forest": {"height_m": 10}})");
    const Species species = panel.load("tall.json");
    CHECK(species.kind == PlantKind::Shrub);
    CHECK(test::boundsOf(buildModel(species, 0, false)).size() == dvec3(5, 0, 10));
}

TEST_CASE("The content hash of a model follows its textures") {
    const Panel panel;
    const uint64_t before = panel.load("panel.obj").contentHash;
    CHECK(panel.load("panel.obj").contentHash == before);
    panel.write("leaf picture.png", pngOf(kGreen, kRed));
    CHECK(panel.load("panel.obj").contentHash != before);
}

TEST_CASE("Imported cards are thinned into levels that keep their cover") {
    const Panel panel;
    panel.write("leaf picture.png", pngOf(u8vec4(0), kGreen));
    panel.write("cards.obj", scatteredCards(4000));
    const Species species = panel.load("cards.obj");
    const PlantModel model = buildModel(species, 0, false);
    const std::vector<PlantMaterial> materials = buildMaterials(species);
    CHECK(test::triangleCount(model, 0) == 8000);
    CHECK(test::triangleCount(model, kMeshLevels - 1) <= kLevelTriangles.back());
    CHECK(test::silhouetteSquareMetres(model, materials, kMeshLevels - 1, 0) ==
          Approx(test::silhouetteSquareMetres(model, materials, 0, 0)).epsilon(0.1));
}

TEST_CASE("A model that lacks a file is refused with that file's name") {
    const Panel panel;
    panel.write("leaf picture.png", "not a picture");
    CHECK_THROWS_WITH(panel.load("panel.obj"), mentions("leaf picture.png") && mentions("not a readable"));
    panel.remove("leaf picture.png");
    CHECK_THROWS_WITH(panel.load("panel.obj"),
                      mentions("panel.obj") && mentions("'leaf picture.png' is missing"));
    panel.remove("panel.mtl");
    CHECK_THROWS_WITH(panel.load("panel.obj"), mentions("panel.mtl"));
    panel.remove("panel.bin");
    CHECK_THROWS_WITH(panel.load("panel.gltf"), mentions("panel.bin"));
    CHECK_THROWS_WITH(panel.load("absent.glb"), mentions("absent.glb"));
}

TEST_CASE("A model with no geometry, or too much, is refused") {
    Panel panel;
    panel.write("lines.obj", "# Only an edge.\nv 0 0 0\nv 0 1 0\nl 1 2\n");
    CHECK_THROWS_WITH(panel.load("lines.obj"), mentions("lines.obj") && mentions("no geometry"));
    panel.write("empty.glb", "");
    CHECK_THROWS_WITH(panel.load("empty.glb"), mentions("empty.glb") && mentions("no geometry"));

    // One strip of a thousand triangles, placed by many nodes.
    panel.write("panel.bin", std::string(12 * 1002, '\0'));
    panel.gltf["buffers"][0]["byteLength"] = panel.gltf["bufferViews"][0]["byteLength"] = 12 * 1002;
    panel.gltf["accessors"][0]["count"] = panel.gltf["accessors"][1]["count"] = 1002;
    for (size_t node = 1; node <= kMaxPlantTriangles / 1000; ++node) {
        panel.gltf["nodes"].push_back({{"mesh", 0}});
        panel.gltf["scenes"][0]["nodes"].push_back(node);
    }
    CHECK_THROWS_WITH(panel.load("panel.gltf"), mentions("501000 triangles") && mentions("500000"));
}

}  // namespace verdure
