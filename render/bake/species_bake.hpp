#pragma once

#include "render/bake/plant_bake.hpp"

namespace verdure {

/// What a BakeCache keeps one model's bake under.
uint64_t bakeKey(const Species& species, int variant, bool leafless);
/// And its mesh.
uint64_t meshKey(const Species& species, int variant, bool leafless);
/// And the mip levels of one material, or of one section of it.
uint64_t materialKey(const Species& species, size_t material, int section = 0);

/// Fills the cache with a species' materials and every model, in leaf and bare. Returns how many it lacked.
size_t bakeSpecies(const Species& species, const BakeCache& cache);

}  // namespace verdure
