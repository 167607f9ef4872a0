#pragma once

#include "render/inventory/tally/cohorts.hpp"
#include "render/inventory/tally/polygon_sampler.hpp"

namespace verdure {

/// Gives each tree of the runs its place in the polygon, at its number in `places`. The largest trees choose
/// first and keep apart. The smaller ones fill the gaps, and the smallest grow in patches of their own
/// species.
void scatterTrees(std::vector<TreeRun> runs, const PolygonSampler& polygon, const TextPool& texts,
                  uint32_t seed, std::span<dvec2> places);

}  // namespace verdure
