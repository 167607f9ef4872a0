#pragma once

#include <functional>

#include "render/species/plant_model.hpp"

namespace verdure {

struct SurfacePoint {
    vec3 position;
    vec2 uv;
    vec3 colour;
};

/// A solid part before its levels are made.
struct TubeMesh {
    PlantPart part;
    std::vector<uint32_t> indices;

    /// A surface that closes on itself as `turn` goes from 0 to 1, anticlockwise about growing `along`.
    void addTube(ivec2 cells, const std::function<SurfacePoint(float turn, float along)>& pointAt);
};

}  // namespace verdure
