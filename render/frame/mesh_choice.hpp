#pragma once

#include "render/frame/plant_plan.hpp"

namespace verdure {

/// Picks the plants that are large enough to be meshes, batches them for each pass, and marks them in their
/// pages so that their cards are left out. `firsts` holds each quad's first instance.
void chooseMeshes(std::span<const PlantQuad> quads, const std::vector<uint32_t>& firsts,
                  const PlantViewers& viewers, const PlantRules& rules, PlantPlan& plan);

}  // namespace verdure
