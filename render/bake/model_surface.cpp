#include "render/bake/model_surface.hpp"

#include "render/bake/tangents.hpp"

namespace verdure {

ModelSurface::ModelSurface(const PlantModel& model, const std::vector<PlantMaterial>& materials,
                           const Openness& openness) {
    for (size_t number = 0; number < model.parts.size(); ++number) {
        const PlantPart& part = model.parts[number];
        const std::vector<vec4> tangents = tangentsOf(part);
        const std::vector<uint32_t>& indices = part.levels[0].indices;
        for (size_t first = 0; first < indices.size(); first += 3) {
            const glm::uvec3 corners(indices[first], indices[first + 1], indices[first + 2]);
            triangles_.push_back({corners + static_cast<uint32_t>(vertices_.size()), isTwoSided(part.shape),
                                  tangents[corners.x], &materials[part.material]});
        }
        for (size_t index = 0; index < part.vertices.size(); ++index) {
            const PlantVertex& vertex = part.vertices[index];
            vertices_.push_back({lanesOf({vertex.normal, vertex.uv.x}),
                                 lanesOf({vertex.crownNormal, vertex.uv.y}), lanesOf({vertex.colour, 0}),
                                 lanesOf(openness[number][index])});
        }
    }
}

inline vec4 ModelSurface::blend(int32_t triangle, vec2 weights, Floats Vertex::*member) const {
    const glm::uvec3& corners = triangles_[triangle].corners;
    return vectorOf(vertices_[corners.x].*member * (1 - weights.x - weights.y) +
                    vertices_[corners.y].*member * weights.x + vertices_[corners.z].*member * weights.y);
}

ModelSurface::Texel ModelSurface::read(int32_t triangle, vec2 weights) const {
    const Floats uv{blend(triangle, weights, &Vertex::normalAndU).w,
                    blend(triangle, weights, &Vertex::crownNormalAndV).w};
    const Ints at = floored(uv * kMaterialTexels) & (kMaterialTexels - 1);
    const PlantMaterial& material = *triangles_[triangle].material;
    return {triangle, weights, material.albedo.at(at[0], at[1]), material.normal.at(at[0], at[1])};
}

ModelSurface::Point ModelSurface::at(const Texel& texel, vec3 toViewer) const {
    const auto& [corners, twoSided, tangent, material] = triangles_[texel.triangle];
    const auto blended = [&](Floats Vertex::*member) { return blend(texel.triangle, texel.weights, member); };

    const vec3 facing = glm::normalize(vec3(blended(&Vertex::normalAndU)) + 1e-9F);
    const vec3 bump = vec3(texel.normal) / 127.5F - 1.0F;
    const float side = twoSided ? std::copysign(1.0F, glm::dot(facing, toViewer)) : 1;
    vec3 normal = side * (mat3(vec3(tangent), tangent.w * glm::cross(facing, vec3(tangent)), facing) * bump);
    if (material->foliage)
        normal = glm::mix(normal, vec3(blended(&Vertex::crownNormalAndV)), gpu::crownNormalShare(normal.z));

    const vec3 albedo = linearFromSrgb(texel.albedo) * vec3(blended(&Vertex::colour));
    return {{albedo, material->foliage ? 1 : 0}, normal, blended(&Vertex::openness)};
}

}  // namespace verdure
