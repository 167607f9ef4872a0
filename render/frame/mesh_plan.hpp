#pragma once

#include "render/frame/plant_plan.hpp"

namespace verdure {

/// Lists the pages that may hold a plant large enough to be a mesh, and counts how many of those fit the
/// limit. `firsts` holds each quad's first instance.
MeshPlan planMeshes(std::span<const PlantQuad> quads, const std::vector<uint32_t>& firsts,
                    const PlantViewers& viewers, const PlantRules& rules);

}  // namespace verdure
