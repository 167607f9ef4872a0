#include "render/species/mesh/tube_mesh.hpp"

#include "render/species/growth/skeleton.hpp"

namespace verdure {

void TubeMesh::addTube(ivec2 cells, const std::function<SurfacePoint(float turn, float along)>& pointAt) {
    const auto at = [&](int x, int y) {
        const vec2 place = vec2(x, std::clamp(y, 0, cells.y)) / vec2(cells);
        return pointAt(place.x, place.y);
    };
    const auto row = static_cast<uint32_t>(cells.x + 1);
    for (int y = 0; y <= cells.y; ++y) {
        for (int x = 0; x <= cells.x; ++x) {
            const SurfacePoint point = at(x, y);
            const vec3 round =
                at((x + 1) % cells.x, y).position - at((x + cells.x - 1) % cells.x, y).position;
            const vec3 normal = unitOrUp(glm::cross(round, at(x, y + 1).position - at(x, y - 1).position));
            const auto last = static_cast<uint32_t>(part.vertices.size());
            part.vertices.push_back({.anchor = point.position,
                                     .normal = normal,
                                     .crownNormal = normal,
                                     .uv = point.uv,
                                     .colour = glm::min(point.colour, 4.0F)});
            if (x > 0 && y > 0)
                indices.insert(indices.end(),
                               {last - row - 1, last - row, last, last - row - 1, last, last - 1});
        }
    }
}

}  // namespace verdure
