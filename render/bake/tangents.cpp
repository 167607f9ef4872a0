#include "render/bake/tangents.hpp"

#include "render/bake/view_layout.hpp"

namespace verdure {
namespace {

struct UvAxes {
    vec3 u{0};
    vec3 v{0};
};

/// Lengyel 2001, with each triangle weighted by its area.
void addTriangles(const PlantPart& part, const std::vector<uint32_t>& indices, std::vector<UvAxes>& axes) {
    for (size_t first = 0; first < indices.size(); first += 3) {
        const auto corner = [&](size_t index) -> const PlantVertex& {
            return part.vertices[indices[first + index]];
        };
        const vec3 edge1 = positionOf(corner(1)) - positionOf(corner(0));
        const vec3 edge2 = positionOf(corner(2)) - positionOf(corner(0));
        const vec2 step1 = corner(1).uv - corner(0).uv;
        const vec2 step2 = corner(2).uv - corner(0).uv;
        const float side = glm::sign(step1.x * step2.y - step1.y * step2.x);
        for (size_t index = first; index < first + 3; ++index) {
            axes[indices[index]].u += side * (edge1 * step2.y - edge2 * step1.y);
            axes[indices[index]].v += side * (edge2 * step1.x - edge1 * step2.x);
        }
    }
}

}  // namespace

std::vector<vec4> tangentsOf(const PlantPart& part) {
    std::vector<UvAxes> axes(part.vertices.size());
    for (const PartLevel& level : part.levels) addTriangles(part, level.indices, axes);
    std::vector<vec4> tangents(axes.size());
    for (size_t index = 0; index < axes.size(); ++index) {
        const vec3 normal = part.vertices[index].normal;
        vec3 along = axes[index].u - normal * glm::dot(normal, axes[index].u);
        // With no texture coordinates, any direction will do.
        if (glm::dot(along, along) < 1e-24F)
            along = glm::cross(normal, std::abs(normal.z) < 0.9F ? vec3(0, 0, 1) : vec3(1, 0, 0));
        tangents[index] = {glm::normalize(along),
                           glm::dot(glm::cross(normal, along), axes[index].v) < 0 ? -1 : 1};
    }
    return tangents;
}

}  // namespace verdure
