#include "render/species/import/gltf_model.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "render/species/import/gltf_accessor.hpp"
#include "render/species/import/gltf_primitive.hpp"

namespace verdure {
namespace {

/// A node that has a mesh, and where its parents put it.
struct PlacedNode {
    const tinygltf::Node* node;
    mat4 sceneFromNode;
};

/// glTF writes a quaternion with w last.
mat4 transformOf(vec3 translation, vec4 rotation, vec3 scale) {
    const mat3 turn =
        glm::mat3_cast(glm::normalize(glm::quat(rotation.w, rotation.x, rotation.y, rotation.z)));
    return {vec4(scale.x * turn[0], 0), vec4(scale.y * turn[1], 0), vec4(scale.z * turn[2], 0),
            vec4(translation, 1)};
}

mat4 parentFromNode(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return {glm::make_mat4(node.matrix.data())};
    const auto given = [](const std::vector<double>& numbers, vec4 fallback) {
        for (int axis = 0; axis < std::min<int>(4, numbers.size()); ++axis)
            fallback[axis] = static_cast<float>(numbers[axis]);
        return fallback;
    };
    return transformOf(given(node.translation, vec4(0)), given(node.rotation, {0, 0, 0, 1}),
                       given(node.scale, vec4(1)));
}

std::map<int, std::vector<PlacedNode>> nodesByMesh(const tinygltf::Model& model) {
    constexpr size_t kMostNodes = 2'000'000;
    std::vector<std::pair<int, mat4>> pending;
    if (!model.scenes.empty()) {
        for (const int root : itemAt(model.scenes, std::max(model.defaultScene, 0), "scene").nodes)
            pending.emplace_back(root, mat4(1));
    }
    std::map<int, std::vector<PlacedNode>> placed;
    for (size_t visited = 0; !pending.empty(); ++visited) {
        if (visited + pending.size() > kMostNodes)
            throw InputError(fmt::format("its nodes form a loop, or there are more than {}", kMostNodes));
        const tinygltf::Node& node = itemAt(model.nodes, pending.back().first, "node");
        const mat4 sceneFromNode = pending.back().second * parentFromNode(node);
        pending.pop_back();
        if (node.mesh >= 0) placed[node.mesh].push_back({&node, sceneFromNode});
        for (const int child : node.children) pending.emplace_back(child, sceneFromNode);
    }
    return placed;
}

const tinygltf::Value& instanceAttributesOf(const tinygltf::Node& node) {
    return memberOf(extensionOf(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
}

size_t instanceCountOf(const tinygltf::Model& model, const tinygltf::Node& node) {
    const tinygltf::Value& attributes = instanceAttributesOf(node);
    const std::vector<std::string> names = attributes.Keys();
    return names.empty() ? 1 : itemAt(model.accessors, indexIn(attributes, names.front()), "accessor").count;
}

void addInstances(GltfFile& file, const PlacedNode& placed, std::vector<mat4>& scenesFromMesh) {
    const size_t count = instanceCountOf(file.model(), *placed.node);
    const auto attribute = [&](const std::string& name, vec4 fallback) {
        const int accessor = indexIn(instanceAttributesOf(*placed.node), name);
        std::vector<vec4> values = accessor < 0 ? std::vector<vec4>() : readAccessor(file, accessor);
        values.resize(count, fallback);
        return values;
    };
    const std::vector<vec4> translations = attribute("TRANSLATION", vec4(0));
    const std::vector<vec4> rotations = attribute("ROTATION", {0, 0, 0, 1});
    const std::vector<vec4> scales = attribute("SCALE", vec4(1));
    for (size_t index = 0; index < count; ++index)
        scenesFromMesh.push_back(placed.sceneFromNode *
                                 transformOf(translations[index], rotations[index], scales[index]));
}

/// A primitive that has triangles, and the nodes that show it.
struct UsedPrimitive {
    const tinygltf::Primitive* primitive;
    const std::vector<PlacedNode>* nodes;
};

std::map<int, std::vector<UsedPrimitive>> primitivesByMaterial(
    const tinygltf::Model& model, const std::map<int, std::vector<PlacedNode>>& placed) {
    std::map<int, std::vector<UsedPrimitive>> used;
    double triangles = 0;  // A count that a file only claims could overflow an integer.
    for (const auto& [mesh, nodes] : placed) {
        double instances = 0;
        for (const PlacedNode& node : nodes)
            instances += static_cast<double>(instanceCountOf(model, *node.node));
        for (const tinygltf::Primitive& primitive : itemAt(model.meshes, mesh, "mesh").primitives) {
            const double own = instances * static_cast<double>(triangleCountOf(model, primitive));
            if (own > 0) used[primitive.material].push_back({&primitive, &nodes});
            triangles += own;
        }
    }
    expectWithinLimits(static_cast<size_t>(std::min(triangles, 1e18)), used.size());
    return used;
}

}  // namespace

std::optional<std::vector<SourceSurface>> readGltf(const std::string& bytes,
                                                   const std::filesystem::path& folder) {
    std::optional<GltfFile> file = GltfFile::open(bytes, folder);
    if (!file) return std::nullopt;
    const std::map<int, std::vector<PlacedNode>> placed = nodesByMesh(file->model());
    std::vector<SourceSurface> surfaces;
    size_t triangles = 0;
    for (const auto& [index, primitives] : primitivesByMaterial(file->model(), placed)) {
        const TextureMapping mapping = textureMappingOf(file->model(), index);
        ImportedMesh merged;
        for (const auto& [primitive, nodes] : primitives) {
            const ImportedMesh mesh = readPrimitive(*file, *primitive, mapping);
            std::vector<mat4> scenesFromMesh;
            for (const PlacedNode& node : *nodes) addInstances(*file, node, scenesFromMesh);
            // Draco's data may hold more triangles than their accessor claims.
            triangles += scenesFromMesh.size() * mesh.indices.size() / 3;
            expectWithinLimits(triangles, surfaces.size() + 1);
            for (const mat4& sceneFromMesh : scenesFromMesh) appendPlaced(merged, mesh, sceneFromMesh);
        }
        if (!merged.indices.empty()) surfaces.push_back({readMaterial(*file, index), std::move(merged)});
    }
    return surfaces;
}

}  // namespace verdure
