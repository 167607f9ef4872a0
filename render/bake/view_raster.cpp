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
    const vec2 step(towardsC.y, -towardsB.y);
    for (int y = first.y; y < end.y; ++y) {
        const vec2 offset = vec2(0, y) + 0.5F - a;
        const vec2 start(cross(offset, towardsC), cross(towardsB, offset));
        // Each of the three weights is linear along the row, and must not be negative.
        vec2 span(first.x, end.x - 1);
        for (const vec2 line :
             {vec2(start.x, step.x), vec2(start.y, step.y), vec2(1 - start.x - start.y, -step.x - step.y)}) {
            if (line.y > 0) span.x = std::max(span.x, -line.x / line.y);
            if (line.y < 0) span.y = std::min(span.y, -line.x / line.y);
            if (line.y == 0 && line.x < 0) span.y = -1;
        }
        if (span.y < span.x) continue;
        for (int x = static_cast<int>(std::ceil(span.x)); x <= static_cast<int>(span.y); ++x)
            visit(x, y, start + static_cast<float>(x) * step);
    }
}

}  // namespace

Grid<Hit> rasteriseView(const PlantModel& model, const std::vector<PlantMaterial>& materials,
                        const ViewLayout& layout, const ViewFrame& view) {
    Grid<Hit> hits(view.texels * kSamplesPerTexel);
    std::vector<vec3> projected;
    for (int number = 0; number < std::ssize(model.parts); ++number) {
        const PlantPart& part = model.parts[number];
        const Image* mask = part.shape == PartShape::Cards ? &materials[part.material].albedo : nullptr;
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
            const vec4 origin = corner(0);
            const glm::mat2x4 slopes(corner(1) - origin, corner(2) - origin);
            scan(projected[indices[first]], projected[indices[first + 1]], projected[indices[first + 2]],
                 hits.size(), [&](int x, int y, vec2 weights) {
                     const vec4 at = origin + slopes * weights;
                     if (at.x <= hits.at(x, y).nearness || at.y < -kBakedDepthMetres) return;
                     if (mask != nullptr && texelAt(*mask, {at.z, at.w}).a < 128) return;
                     hits.at(x, y) = {at.x, number, first, weights};
                 });
        }
    }
    return hits;
}

}  // namespace verdure
