#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>
#include <webp/encode.h>

#include "tests/render/species/panel.hpp"
#include "tests/support/catch.hpp"

namespace verdure {
namespace {

using nlohmann::json;
using test::kBottom, test::kGreen, test::kRed, test::kTop, test::Panel, test::shownAt;

constexpr int kShort = 5122;
constexpr int kUnsignedShort = 5123;
constexpr int kFloat = 5126;

Box3 boundsOf(const Panel& panel) {
    return test::boundsOf(buildModel(panel.load("panel.gltf"), 0, false));
}

void checkIsThePanel(const Panel& panel) {
    const Species species = panel.load("panel.gltf");
    const PlantModel model = buildModel(species, 0, false);
    CHECK(test::isWellFormed(model, 1));
    CHECK(test::triangleCount(model, 0) == 2);
    CHECK(glm::distance(test::boundsOf(model).size(), dvec3(1, 0, 2)) < 1e-3);
    CHECK(model.parts.front().vertices.front().normal.y == Approx(-1));
    CHECK(shownAt(species, kTop) == kRed);
    CHECK(shownAt(species, kBottom) == kGreen);
}

json accessorOf(size_t view, int componentType, int count, const char* type) {
    return {{"bufferView", view}, {"componentType", componentType}, {"count", count}, {"type", type}};
}

/// Adds a view whose own buffer has no data, as gltfpack writes it.
size_t addMeshoptView(Panel& panel, const std::vector<uint8_t>& packed, json extension) {
    const size_t view = panel.addView(packed);
    const int bytes = extension["count"].get<int>() * extension["byteStride"].get<int>();
    extension.update(panel.gltf["bufferViews"][view]);
    panel.gltf["bufferViews"][view] = {{"buffer", panel.gltf["buffers"].size()},
                                       {"byteLength", bytes},
                                       {"extensions", {{"EXT_meshopt_compression", extension}}}};
    panel.gltf["buffers"].push_back(
        {{"byteLength", bytes}, {"extensions", {{"EXT_meshopt_compression", {{"fallback", true}}}}}});
    return view;
}

}  // namespace

TEST_CASE("Quantised positions and texture coordinates are read, with their padding") {
    Panel panel;
    panel.require("KHR_mesh_quantization");
    const size_t places =
        panel.addView<int16_t>({-500, 0, 0, 7, 500, 0, 0, 7, -500, 2000, 0, 7, 500, 2000, 0, 7});
    panel.gltf["bufferViews"][places]["byteStride"] = 8;
    panel.gltf["accessors"][0] = accessorOf(places, kShort, 4, "VEC3");
    panel.gltf["accessors"][1] = accessorOf(panel.addView<uint16_t>({0, 65535, 65535, 65535, 0, 0, 65535, 0}),
                                            kUnsignedShort, 4, "VEC2");
    panel.gltf["accessors"][1]["normalized"] = true;
    panel.gltf["nodes"][0]["scale"] = {0.001, 0.001, 0.001};
    checkIsThePanel(panel);
}

TEST_CASE("Meshopt's vertices, filters and indices are unpacked, and damaged ones are refused") {
    Panel panel;
    panel.require("EXT_meshopt_compression");
    const std::array<float, 12> places{-0.5, 0, 0, 0.5, 0, 0, -0.5, 2, 0, 0.5, 2, 0};
    std::array<uint32_t, 12> filtered{};
    for (size_t index = 0; index < places.size(); ++index)  // The exponent, -1, is in the highest byte.
        filtered[index] = 0xFF000000 | (static_cast<int>(2 * places[index]) & 0xFFFFFF);
    std::vector<uint8_t> vertices(meshopt_encodeVertexBufferBound(4, 12));
    meshopt_encodeVertexVersion(0);
    vertices.resize(meshopt_encodeVertexBuffer(vertices.data(), vertices.size(), filtered.data(), 4, 12));
    const std::array<uint32_t, 6> corners{0, 1, 2, 2, 1, 3};
    std::vector<uint8_t> indices(meshopt_encodeIndexBufferBound(6, 4));
    indices.resize(meshopt_encodeIndexBuffer(indices.data(), indices.size(), corners.data(), 6));

    panel.gltf["accessors"][0]["bufferView"] =
        addMeshoptView(panel, vertices,
                       {{"mode", "ATTRIBUTES"}, {"filter", "EXPONENTIAL"}, {"count", 4}, {"byteStride", 12}});
    const size_t view =
        addMeshoptView(panel, indices, {{"mode", "TRIANGLES"}, {"count", 6}, {"byteStride", 2}});
    panel.primitive().update(
        {{"mode", 4}, {"indices", panel.addAccessor(accessorOf(view, kUnsignedShort, 6, "SCALAR"))}});
    checkIsThePanel(panel);

    panel.write("1.bin", std::string(vertices.size(), 'x'));
    CHECK_THROWS_WITH(panel.load("panel.gltf"),
                      mentions("panel.gltf") && mentions("meshopt data are damaged"));
}

TEST_CASE("A Draco mesh is unpacked, and a damaged one is refused") {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int places = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int uvs = builder.AddAttribute(draco::GeometryAttribute::TEX_COORD, 2, draco::DT_UINT16);
    const std::array<vec3, 4> place{{{-0.5, 0, 0}, {0.5, 0, 0}, {0.5, 2, 0}, {-0.5, 2, 0}}};
    const std::array<std::array<uint16_t, 2>, 4> uv{{{0, 65535}, {65535, 65535}, {65535, 0}, {0, 0}}};
    for (uint32_t face = 0; face < 2; ++face) {
        builder.SetAttributeValuesForFace(places, draco::FaceIndex(face), place.data(), &place[face + 1],
                                          &place[face + 2]);
        builder.SetAttributeValuesForFace(uvs, draco::FaceIndex(face), uv.data(), &uv[face + 1],
                                          &uv[face + 2]);
    }
    draco::EncoderBuffer packed;
    REQUIRE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());

    Panel panel;
    panel.require("KHR_draco_mesh_compression");
    panel.gltf["accessors"] = json::parse(R"([{"componentType": 5126, "count": 4, "type": "VEC3"},
        {"componentType": 5123, "count": 4, "type": "VEC2", "normalized": true},
        {"componentType": 5123, "count": 6, "type": "SCALAR"}])");
    panel.primitive().update({{"mode", 4}, {"indices", 2}});
    panel.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", panel.addView(*packed.buffer())},
        {"attributes", {{"POSITION", places}, {"TEXCOORD_0", uvs}}}};
    checkIsThePanel(panel);

    panel.write("1.bin", std::string(packed.size(), 'x'));
    CHECK_THROWS_WITH(panel.load("panel.gltf"), mentions("panel.gltf") && mentions("Draco data are damaged"));
}

TEST_CASE("A WebP texture is read, and a truncated one is refused") {
    Image image({16, 16}, kGreen);
    std::fill_n(image.values().begin(), 128, kRed);
    uint8_t* encoded = nullptr;
    const size_t length = WebPEncodeLosslessRGBA(&image.at(0, 0).r, 16, 16, 64, &encoded);
    const std::string bytes(encoded, encoded + length);
    WebPFree(encoded);

    Panel panel;
    panel.require("EXT_texture_webp");
    panel.write("leaf.webp", bytes);
    panel.gltf["images"][0]["uri"] = "leaf.webp";
    panel.gltf["textures"][0] = json::parse(R"({"extensions": {"EXT_texture_webp": {"source": 0}}})");
    checkIsThePanel(panel);
    panel.write("leaf.webp", bytes.substr(0, length - 8));
    CHECK_THROWS_WITH(panel.load("panel.gltf"), mentions("leaf.webp") && mentions("truncated"));
}

TEST_CASE("Instances are moved, turned and scaled within their node, and count against the limit") {
    Panel panel;
    panel.require("EXT_mesh_gpu_instancing");
    const auto add = [&](const std::vector<float>& values, const char* type) {
        return panel.addAccessor(accessorOf(panel.addView(values), kFloat, 2, type));
    };
    panel.gltf["nodes"][0]["scale"] = {2, 2, 2};
    panel.gltf["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
        {"TRANSLATION", add({0, 0, 0, 0, 3, 0}, "VEC3")},
        {"ROTATION", add({0, 0, 0, 1, 0, 0.70710678F, 0, 0.70710678F}, "VEC4")},
        {"SCALE", add({1, 1, 1, 3, 1, 1}, "VEC3")}};
    CHECK(glm::distance(boundsOf(panel).size(), dvec3(2, 6, 10)) < 1e-3);

    for (const int accessor : {2, 3, 4}) panel.gltf["accessors"][accessor]["count"] = 1'000'000'000;
    CHECK_THROWS_WITH(panel.load("panel.gltf"), mentions("2000000000 triangles"));
}

TEST_CASE("A texture transform turns the picture, and chooses its coordinates") {
    Panel panel;
    panel.require("KHR_texture_transform");
    panel.primitive()["attributes"] = {{"POSITION", 0}, {"TEXCOORD_1", 1}};
    // A quarter turn makes v equal to 1 - u, so the picture's top is in the east.
    panel.gltf["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"]
              ["KHR_texture_transform"] =
        json::parse(R"({"offset": [0, 1], "rotation": 1.5707963, "texCoord": 1})");
    const Species species = panel.load("panel.gltf");
    CHECK(shownAt(species, {0.25, 0, 1}) == kRed);
    CHECK(shownAt(species, {-0.25, 0, 1}) == kGreen);
}

TEST_CASE("A sparse accessor replaces some of its elements") {
    Panel panel;
    panel.gltf["accessors"][0]["sparse"] = {
        {"count", 1},
        {"indices", {{"bufferView", panel.addView<uint16_t>({3})}, {"componentType", kUnsignedShort}}},
        {"values", {{"bufferView", panel.addView<float>({0.5, 5, 0})}}}};
    CHECK(boundsOf(panel).size() == dvec3(1, 0, 5));
}

TEST_CASE("A specular and glossy material gives its diffuse texture") {
    Panel panel;
    panel.require("KHR_materials_pbrSpecularGlossiness");
    panel.gltf["materials"][0] = json::parse(
        R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 0}}}})");
    checkIsThePanel(panel);
}

TEST_CASE("An unknown extension is refused by name only where the model cannot do without it") {
    Panel panel;
    panel.gltf["extensionsUsed"] = {"KHR_texture_basisu"};
    panel.gltf["images"].push_back({{"uri", "absent.ktx2"}});
    panel.gltf["textures"][0]["extensions"]["KHR_texture_basisu"]["source"] = 1;
    checkIsThePanel(panel);
    panel.gltf["textures"][0].erase("source");
    CHECK_THROWS_WITH(panel.load("panel.gltf"), mentions("KHR_texture_basisu"));
    panel.require("ACME_leaves");
    CHECK_THROWS_WITH(panel.load("panel.gltf"), mentions("panel.gltf") && mentions("requires ACME_leaves"));
}

TEST_CASE("A glTF file whose numbers point at nothing is refused") {
    const auto [pointer, value, words] =
        GENERATE(table<const char*, int, const char*>({{"/nodes/0/mesh", 4, "mesh 4"},
                                                       {"/nodes/0/children/0", 0, "loop"},
                                                       {"/accessors/0/count", 40, "past the end"},
                                                       {"/accessors/0/byteOffset", 400, "past the end"},
                                                       {"/accessors/1/bufferView", 9, "buffer view 9"},
                                                       {"/bufferViews/0/byteLength", 81, "truncated"},
                                                       {"/textures/0/source", 2, "image 2"},
                                                       {"/buffers/0/uri", 2, "not valid glTF"}}));
    Panel panel;
    panel.gltf[json::json_pointer(pointer)] = value;
    CHECK_THROWS_WITH(panel.load("panel.gltf"), mentions("panel.gltf") && mentions(words));
}

}  // namespace verdure
