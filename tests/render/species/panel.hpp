// A model for tests to change and load.
#pragma once

#include <algorithm>
#include <nlohmann/json.hpp>

#include "render/core/files.hpp"
#include "render/output/codec/picture.hpp"
#include "tests/render/species/measures.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure::test {

constexpr u8vec4 kRed{200, 0, 0, 255};
constexpr u8vec4 kGreen{0, 200, 0, 255};
constexpr vec3 kTop{0, 0, 1.5};
constexpr vec3 kBottom{0, 0, 0.5};

inline std::string pngOf(u8vec4 upperHalf, u8vec4 lowerHalf) {
    Image image({16, 16}, lowerHalf);
    std::fill_n(image.values().begin(), image.values().size() / 2, upperHalf);
    return encodePng(image);
}

/// A panel 1 m wide and 2 m high that shows one picture upright, in each of the formats.
class Panel {
public:
    Panel() {
        write("leaf picture.png", pngOf(kRed, kGreen));
        write("panel.bin", buffer());
        write("panel.mtl", "newmtl leaf\nmap_Kd leaf picture.png\n");
        write("panel.obj",
              "mtllib panel.mtl \nusemtl leaf\nv -0.5 0 0\nv 0.5 0 0\nv 0.5 2 0\nv -0.5 2 0\n"
              "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    }

    void write(const std::string& name, const std::string& bytes) const {
        writeFileWhole(folder_ / name, bytes);
    }
    std::string pathOf(const std::string& name) const { return folder_ / name; }
    void remove(const std::string& name) const { std::filesystem::remove(folder_ / name); }

    Species load(const std::string& name) const {
        write("panel.gltf", gltf.dump());
        return loadSpecies(name, folder_.path());
    }

    Species loadAsGlb() {
        const std::string picture = pngOf(kRed, kGreen);
        gltf["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", buffer().size()}, {"byteLength", picture.size()}});
        gltf["images"][0] = {{"bufferView", 1}, {"mimeType", "image/png"}};
        gltf["buffers"][0] = {{"byteLength", buffer().size() + picture.size()}};
        const std::string chunks = chunk("JSON", gltf.dump()) + chunk({"BIN\0", 4}, buffer() + picture);
        write("panel.GLB", "glTF" + word(2) + word(12 + chunks.size()) + chunks);
        return load("panel.GLB");
    }

    nlohmann::json gltf = nlohmann::json::parse(R"({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0, "mode": 5}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"uri": "leaf%20picture.png"}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"}],
        "bufferViews": [{"buffer": 0, "byteLength": 80}], "buffers": [{"uri": "panel.bin", "byteLength": 80}]})");

    /// Adds a buffer file and a view of it all, and returns the view's number.
    template <typename Item>
    size_t addView(const std::vector<Item>& items) {
        const std::string name = std::to_string(gltf["buffers"].size()) + ".bin";
        const size_t bytes = items.size() * sizeof(Item);
        write(name, {reinterpret_cast<const char*>(items.data()), bytes});
        gltf["bufferViews"].push_back({{"buffer", gltf["buffers"].size()}, {"byteLength", bytes}});
        gltf["buffers"].push_back({{"uri", name}, {"byteLength", bytes}});
        return gltf["bufferViews"].size() - 1;
    }

    size_t addAccessor(nlohmann::json accessor) {
        gltf["accessors"].push_back(std::move(accessor));
        return gltf["accessors"].size() - 1;
    }

    void require(const std::string& extension) {
        for (const char* list : {"extensionsUsed", "extensionsRequired"}) gltf[list].push_back(extension);
    }

    nlohmann::json& primitive() { return gltf["meshes"][0]["primitives"][0]; }

private:
    static std::string buffer() {
        constexpr std::array<float, 20> kPlacesThenUv{-0.5, 0, 0, 0.5, 0, 0, -0.5, 2, 0, 0.5,
                                                      2,    0, 0, 1,   1, 1, 0,    0, 1, 0};
        return {reinterpret_cast<const char*>(kPlacesThenUv.data()), sizeof(kPlacesThenUv)};
    }

    static std::string word(size_t value) { return {reinterpret_cast<const char*>(&value), 4}; }

    static std::string chunk(const std::string& type, std::string bytes) {
        bytes.resize((bytes.size() + 3) / 4 * 4, ' ');
        return word(bytes.size()) + type + bytes;
    }

    TemporaryFolder folder_;
};

/// What a texture shows at a point of the panel, whose texture coordinates are linear in x and z.
inline u8vec4 shownAt(const Species& species, vec3 point,
                      Image PlantMaterial::*map = &PlantMaterial::albedo) {
    const PlantPart part = buildModel(species, 0, false).parts.front();
    mat3 corners(1);
    glm::mat3x2 uvs(1);
    for (int corner = 0; corner < 3; ++corner) {
        const PlantVertex& vertex = part.vertices[part.levels[0].indices[corner]];
        corners[corner] = {vertex.anchor.x + vertex.offset.x, vertex.anchor.z + vertex.offset.z, 1};
        uvs[corner] = vertex.uv;
    }
    return texelAt(buildMaterials(species).front().*map,
                   uvs * glm::inverse(corners) * vec3(point.x, point.z, 1));
}

}  // namespace verdure::test
