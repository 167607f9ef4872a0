#pragma once

#include "render/output/codec/glb_writer.hpp"
#include "render/plants/clump_query.hpp"

namespace verdure {

/// Adds clumps as crossed cards, in one mesh for each layer, and returns those meshes' nodes.
std::vector<int> addGlbGrass(const Scene& scene, std::span<const SitedClump> clumps, const dvec3& origin,
                             GlbWriter& writer);

}  // namespace verdure
