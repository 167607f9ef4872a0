#pragma once

#include "render/frame/plant_plan.hpp"

namespace verdure {

/// Lists the pages that may hold a plant large enough to be a mesh. `firsts` holds each quad's first
/// instance.
MeshPlan planMeshes(std::span<const PlantQuad> quads, const std::vector<uint32_t>& firsts,
                    const PlantViewers& viewers, const Detail& detail);

}  // namespace verdure
