#include "render/species/mesh/solid_levels.hpp"

#include <meshoptimizer.h>

#include <algorithm>

namespace verdure {

void stretchToHeight(PlantPart& part, float heightMetres) {
    const float top = std::ranges::max(part.vertices, {}, [](const PlantVertex& vertex) {
                          return vertex.anchor.z;
                      }).anchor.z;
    for (PlantVertex& vertex : part.vertices) vertex.anchor.z *= heightMetres / top;
}

void simplifySolid(PlantPart& part, std::vector<uint32_t> indices,
                   const std::array<size_t, kMeshLevels>& triangles) {
    // As a share of the part's extent. Beyond it the outline would change, whatever the budget.
    constexpr float kLargestError = 0.03F;
    std::vector<vec3> positions;
    positions.reserve(part.vertices.size());
    for (const PlantVertex& vertex : part.vertices) positions.push_back(vertex.anchor + vertex.offset);

    for (size_t level = 0; level < kMeshLevels; ++level) {
        const size_t wanted = 3 * triangles[level];
        std::vector<uint32_t> fewer(indices.size());
        if (indices.size() > wanted) {
            size_t count =
                meshopt_simplify(fewer.data(), indices.data(), indices.size(), &positions[0].x,
                                 positions.size(), sizeof(vec3), wanted, kLargestError, 0, nullptr);
            // Seams and loose parts stop edges from collapsing; merging nearby vertices ignores them.
            if (count > 2 * wanted) {
                count =
                    meshopt_simplifySloppy(fewer.data(), indices.data(), indices.size(), &positions[0].x,
                                           positions.size(), sizeof(vec3), wanted, kLargestError, nullptr);
            }
            fewer.resize(count);
            if (count > 0) indices = std::move(fewer);
        }
        part.levels[level].indices = indices;
    }
}

}  // namespace verdure
