#include "render/bake/mesh_packing.hpp"

#include <glm/gtc/packing.hpp>

#include "render/bake/tangents.hpp"

namespace verdure {
namespace {

glm::i8vec4 signedBytes(vec4 value) {
    return {glm::round(127.0F * glm::clamp(value, -1.0F, 1.0F))};
}

MeshVertex packVertex(const PlantVertex& vertex, vec4 tangent, u8vec4 openness, float heightMetres) {
    return {.anchor = vertex.anchor,
            .offset = glm::packHalf(vec4(vertex.offset, 0)),
            .uv = vertex.uv,
            .normal = signedBytes({vertex.normal, 0}),
            .crownNormal = signedBytes({vertex.crownNormal, 0}),
            .tangent = signedBytes(tangent),
            .colour = quantised({0.5F * glm::sqrt(vertex.colour), 0}),
            .openness = openness,
            .sway = quantised({vertex.branchReach / heightMetres, vertex.branchPhase, vertex.random, 0})};
}

}  // namespace

std::vector<BakeField> fieldsOf(PackedMesh& mesh) {
    return {BakeField::ofArray(mesh.vertices), BakeField::ofArray(mesh.indices),
            BakeField::ofArray(mesh.parts)};
}

PackedMesh packMesh(const PlantModel& model, std::span<const u8vec4> vertexOpenness) {
    PackedMesh mesh;
    std::vector<uint32_t> indices;
    for (const PlantPart& part : model.parts) {
        const auto firstVertex = static_cast<uint32_t>(mesh.vertices.size());
        const std::vector<vec4> tangents = tangentsOf(part);
        for (size_t index = 0; index < part.vertices.size(); ++index) {
            mesh.vertices.push_back(packVertex(part.vertices[index], tangents[index],
                                               vertexOpenness[firstVertex + index], model.size.heightMetres));
        }
        MeshPart& packed = mesh.parts.emplace_back(MeshPart{part.shape, part.material});
        for (int level = 0; level < kMeshLevels; ++level) {
            const PartLevel& source = part.levels[level];
            packed.levels[level] = {static_cast<uint32_t>(indices.size()),
                                    static_cast<uint32_t>(source.indices.size()), source.offsetScale};
            for (const uint32_t index : source.indices) indices.push_back(firstVertex + index);
        }
    }
    for (const uint32_t index : indices) {
        mesh.indices.push_back(static_cast<uint16_t>(index));
        if (mesh.hasWideIndices()) mesh.indices.push_back(static_cast<uint16_t>(index >> 16U));
    }
    return mesh;
}

}  // namespace verdure
