// Baking runs on the CPU: the result is then the same for every device, and can be shared between them.
#pragma once

#include "render/bake/view_layout.hpp"

namespace verdure {

constexpr int kSamplesPerTexel = 2;  ///< Across.

/// What one ray of a view meets first.
struct Hit {
    float nearness = -std::numeric_limits<float>::infinity();  ///< Metres towards the viewer.
    int part = -1;                                             ///< -1 if it meets nothing.
    uint32_t firstIndex = 0;                                   ///< Of its triangle.
    vec2 weights{0};                                           ///< Of the second and third corners.
};

Grid<Hit> rasteriseView(const PlantModel& model, const std::vector<PlantMaterial>& materials,
                        const ViewLayout& layout, const ViewFrame& view);

/// The nearest texel of a repeating material.
inline u8vec4 texelAt(const Image& map, vec2 uv) {
    const ivec2 texel = ivec2(glm::floor(uv * float{kMaterialTexels})) & (kMaterialTexels - 1);
    return map.at(texel.x, texel.y);
}

}  // namespace verdure
