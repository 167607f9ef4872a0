#pragma once

#include "render/bake/bake_cache.hpp"

namespace verdure {

/// What a BakeCache keeps one model's bake under.
uint64_t bakeKey(const Species& species, int variant, bool leafless);

/// Fills the cache with every model of a species, in leaf and bare. Returns how many it lacked.
size_t bakeSpecies(const Species& species, const BakeCache& cache);

}  // namespace verdure
