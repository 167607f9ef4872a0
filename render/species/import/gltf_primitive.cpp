#include "render/species/import/gltf_primitive.hpp"

#include <meshoptimizer.h>

#include <numeric>

#include "render/species/import/gltf_accessor.hpp"
#include "render/species/import/gltf_draco.hpp"

namespace verdure {
namespace {

size_t trianglesIn(size_t corners, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) return corners / 3;
    const bool sharesCorners = mode == TINYGLTF_MODE_TRIANGLE_STRIP || mode == TINYGLTF_MODE_TRIANGLE_FAN;
    return sharesCorners && corners > 2 ? corners - 2 : 0;
}

std::vector<uint32_t> readTriangles(GltfFile& file, const tinygltf::Primitive& primitive, size_t vertices) {
    std::vector<uint32_t> corners(primitive.indices < 0 ? vertices : 0);
    std::iota(corners.begin(), corners.end(), 0);
    if (primitive.indices >= 0) {
        for (const vec4 index : readAccessor(file, primitive.indices))
            corners.push_back(index.x >= 0 && index.x < kMaxGltfElements ? static_cast<uint32_t>(index.x)
                                                                         : UINT32_MAX);
    }
    std::vector<uint32_t> indices;
    for (size_t number = 0; number < trianglesIn(corners.size(), primitive.mode); ++number) {
        std::array picks{3 * number, 3 * number + 1, 3 * number + 2};
        if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN) picks = {0, number + 1, number + 2};
        if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP)
            picks = {number + number % 2, number + 1 - number % 2, number + 2};
        for (const size_t pick : picks) indices.push_back(corners[pick]);
    }
    return indices;
}

/// Corners at the same place share a normal, so that a seam in the texture does not show in the light.
void addSmoothNormals(ImportedMesh& mesh) {
    std::vector<uint32_t> welded(mesh.indices.size());
    meshopt_generateShadowIndexBuffer(welded.data(), mesh.indices.data(), mesh.indices.size(),
                                      &mesh.vertices.front().anchor, mesh.vertices.size(), sizeof(vec3),
                                      sizeof(PlantVertex));
    std::vector<vec3> sums(mesh.vertices.size(), vec3(0));
    for (size_t first = 0; first < welded.size(); first += 3) {
        const auto corner = [&](size_t number) {
            return dvec3(mesh.vertices[welded[first + number]].anchor);
        };
        const dvec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        if (normal == dvec3(0)) continue;
        for (size_t number = 0; number < 3; ++number)
            sums[welded[first + number]] += vec3(glm::normalize(normal));
    }
    for (size_t index = 0; index < welded.size(); ++index)
        mesh.vertices[mesh.indices[index]].normal = sums[welded[index]];
}

/// It also drops the vertices that no triangle uses, since primitives may share one long array.
void joinEqualVertices(ImportedMesh& mesh) {
    std::vector<uint32_t> remap(mesh.vertices.size());
    std::vector<PlantVertex> joined(meshopt_generateVertexRemap(remap.data(), mesh.indices.data(),
                                                                mesh.indices.size(), mesh.vertices.data(),
                                                                mesh.vertices.size(), sizeof(PlantVertex)));
    meshopt_remapVertexBuffer(joined.data(), mesh.vertices.data(), mesh.vertices.size(), sizeof(PlantVertex),
                              remap.data());
    for (uint32_t& index : mesh.indices) index = remap[index];
    mesh.vertices = std::move(joined);
}

}  // namespace

size_t triangleCountOf(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
    const auto positions = primitive.attributes.find("POSITION");
    if (positions == primitive.attributes.end()) return 0;
    const int corners = primitive.indices >= 0 ? primitive.indices : positions->second;
    return trianglesIn(itemAt(model.accessors, corners, "accessor").count, primitive.mode);
}

ImportedMesh readPrimitive(GltfFile& file, const tinygltf::Primitive& primitive,
                           const TextureMapping& mapping) {
    std::optional<DracoPrimitive> draco = readDraco(file, primitive);
    const auto attribute = [&](const std::string& name) -> std::vector<vec4> {
        if (draco && draco->attributes.contains(name)) return std::move(draco->attributes.at(name));
        const auto found = primitive.attributes.find(name);
        return found == primitive.attributes.end() ? std::vector<vec4>() : readAccessor(file, found->second);
    };
    const std::vector<vec4> positions = attribute("POSITION");
    const std::vector<vec4> normals = attribute("NORMAL");
    const std::vector<vec4> uvs = attribute(fmt::format("TEXCOORD_{}", mapping.coordinateSet));
    const std::vector<vec4> colours = attribute("COLOR_0");

    ImportedMesh mesh{.indices = draco ? std::move(draco->indices)
                                       : readTriangles(file, primitive, positions.size())};
    if (mesh.indices.empty()) return mesh;
    if (std::ranges::max(mesh.indices) >= positions.size())
        throw InputError("a triangle has a vertex that its mesh lacks");
    for (size_t index = 0; index < positions.size(); ++index) {
        PlantVertex vertex{.anchor = positions[index]};
        if (index < normals.size()) vertex.normal = normals[index];
        if (index < uvs.size()) vertex.uv = mapping.textureFromMesh * vec3(vec2(uvs[index]), 1);
        if (index < colours.size()) vertex.colour = colours[index];
        mesh.vertices.push_back(vertex);
    }
    if (normals.empty()) addSmoothNormals(mesh);
    joinEqualVertices(mesh);
    return mesh;
}

}  // namespace verdure
