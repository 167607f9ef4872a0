// What kind of place each point is, for what stands there beside trees.
#pragma once

#include "render/plants/quad_site.hpp"
#include "render/scene/undergrowth_rules.hpp"

namespace verdure {

struct FloorSite {
    dvec2 point;
    ByNiche niches;  ///< How far the point is each of them, from 0 to 1.
    float dryness;
    float overTreeLineMetres;
    /// Among listed trees, the gaps are real, and made-up wood would pass for more of the list.
    bool amongListedTrees;
};

std::vector<FloorSite> floorSitesAt(const Scene& scene, const QuadSite& site, std::span<const dvec2> points);

}  // namespace verdure
