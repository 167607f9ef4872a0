// What stands beside the trees: saplings, shrubs, ferns, herbs, reeds, dead wood and stones.
#pragma once

#include "render/plants/placement.hpp"

namespace verdure {

/// The plants of one of the two layers of undergrowth, on the ground. The scene must have undergrowth.
std::vector<SitedPlant> undergrowthIn(const Placement& placement, PlantLayer layer, const Quad& quad,
                                      const QuadSite& site);

}  // namespace verdure
