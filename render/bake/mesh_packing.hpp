// A model in the form that mesh.vert takes.
#pragma once

#include <glm/ext/vector_int4_sized.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <span>

#include "render/bake/bake_cache.hpp"
#include "render/species/plant_model.hpp"

namespace verdure {

struct MeshVertex {
    vec3 anchor;
    glm::u16vec4 offset;  ///< As half floats, which hold it to a part in two thousand.
    vec2 uv;
    glm::i8vec4 normal;
    glm::i8vec4 crownNormal;
    glm::i8vec4 tangent;
    u8vec4 colour;  ///< Half the square root.
    u8vec4 openness;
    u8vec4 sway;  ///< Reach along its limb, over the model's height; the limb's phase; the card's.
};

struct MeshRange {
    uint32_t firstIndex;
    uint32_t indices;
    float offsetScale;
};

struct MeshPart {
    PartShape shape;
    int material;
    std::array<MeshRange, kMeshLevels> levels;
};

struct PackedMesh {
    std::vector<MeshVertex> vertices;
    /// With wide indices, each takes two of these, the low half first.
    std::vector<uint16_t> indices;
    std::vector<MeshPart> parts;

    bool hasWideIndices() const { return vertices.size() > size_t{1} << 16U; }
    size_t bytes() const { return vertices.size() * sizeof(MeshVertex) + indices.size() * sizeof(uint16_t); }
};

std::vector<BakeField> fieldsOf(PackedMesh& mesh);

PackedMesh packMesh(const PlantModel& model, std::span<const u8vec4> vertexOpenness);

}  // namespace verdure
