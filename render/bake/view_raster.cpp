#include "render/bake/view_raster.hpp"

namespace verdure {
namespace {

float cross(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// Calls `visit(x, y, weights)` for each sample whose centre lies in the triangle, whichever way it faces.
template <typename Visit>
void scan(vec2 a, vec2 b, vec2 c, ivec2 size, Visit visit) {
    const float area = cross(b - a, c - a);
    if (area == 0) return;
    const ivec2 first = glm::max(ivec2(glm::min(a, glm::min(b, c)) + 0.5F), 0);
    const ivec2 end = glm::min(ivec2(glm::max(a, glm::max(b, c)) + 0.5F), size);
    const vec2 towardsB = (b - a) / area;
    const vec2 towardsC = (c - a) / area;
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            const vec2 offset = vec2(x, y) + 0.5F - a;
            const vec2 weights(cross(offset, towardsC), cross(towardsB, offset));
            if (weights.x >= 0 && weights.y >= 0 && weights.x + weights.y <= 1) visit(x, y, weights);
        }
    }
}

}  // namespace

Grid<Hit> rasteriseView(const PlantModel& model, const std::vector<PlantMaterial>& materials,
                        const ViewLayout& layout, const ViewFrame& view) {
    Grid<Hit> hits(view.texels * kSamplesPerTexel);
    std::vector<vec3> projected;
    for (int number = 0; number < std::ssize(model.parts); ++number) {
        const PlantPart& part = model.parts[number];
        projected.clear();
        for (const PlantVertex& vertex : part.vertices) {
            const vec3 point = vertex.anchor + vertex.offset * girthScale(part.shape);
            projected.push_back(layout.project(view, point) * vec3(kSamplesPerTexel, kSamplesPerTexel, 1));
        }
        const std::vector<uint32_t>& indices = part.levels[0].indices;
        for (uint32_t first = 0; first < indices.size(); first += 3) {
            // Nearness, height and texture coordinates.
            const auto corner = [&](int index) {
                const PlantVertex& vertex = part.vertices[indices[first + index]];
                return vec4(projected[indices[first + index]].z, positionOf(vertex).z, vertex.uv);
            };
            scan(projected[indices[first]], projected[indices[first + 1]], projected[indices[first + 2]],
                 hits.size(), [&](int x, int y, vec2 weights) {
                     const vec4 at = corner(0) * (1 - weights.x - weights.y) + corner(1) * weights.x +
                                     corner(2) * weights.y;
                     if (at.x <= hits.at(x, y).nearness || at.y < -kBakedDepthMetres) return;
                     if (part.shape == PartShape::Cards &&
                         texelAt(materials[part.material].albedo, {at.z, at.w}).a < 128)
                         return;
                     hits.at(x, y) = {at.x, number, first, weights};
                 });
        }
    }
    return hits;
}

}  // namespace verdure
