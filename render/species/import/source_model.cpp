#include "render/species/import/source_model.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/species/growth/skeleton.hpp"
#include "render/species/limits.hpp"

namespace verdure {
namespace {

constexpr size_t kMaxMaterials = 32;

vec3 zUpFromYUp(vec3 vector) {
    return {vector.x, -vector.z, vector.y};
}

}  // namespace

void expectWithinLimits(size_t triangles, size_t materials) {
    if (triangles == 0) throw InputError("the model has no geometry");
    if (triangles > kMaxPlantTriangles) {
        throw InputError(
            fmt::format("the model has {} triangles, and the limit is {}", triangles, kMaxPlantTriangles));
    }
    if (materials > kMaxMaterials)
        throw InputError(
            fmt::format("the model has {} materials, and the limit is {}", materials, kMaxMaterials));
}

void appendPlaced(ImportedMesh& merged, const ImportedMesh& mesh, const mat4& sceneFromMesh) {
    // Only its direction matters, so it is taken without the scale, which quantised models make tiny.
    const mat3 linear(sceneFromMesh);
    const float scale = std::max({glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2])});
    const mat3 shape = linear / scale;
    const mat3 turnNormal = glm::transpose(glm::inverse(shape));
    const auto first = static_cast<uint32_t>(merged.vertices.size());
    for (PlantVertex vertex : mesh.vertices) {
        vertex.anchor = zUpFromYUp(sceneFromMesh * vec4(vertex.anchor, 1));
        const vec3 normal = zUpFromYUp(turnNormal * vertex.normal);
        vertex.normal = vertex.crownNormal = std::isfinite(glm::length(normal)) ? unitOrUp(normal) : kUp;
        vertex.colour = glm::clamp(vertex.colour, 0.0F, 1.0F);
        merged.vertices.push_back(vertex);
    }
    const bool mirrored = glm::determinant(shape) < 0;
    for (size_t index = 0; index < mesh.indices.size(); index += 3) {
        for (const int corner : {0, mirrored ? 2 : 1, mirrored ? 1 : 2})
            merged.indices.push_back(first + mesh.indices[index + corner]);
    }
}

}  // namespace verdure
