// The stands as they are in the scene's year: grown, felled, planted, and cleared for roads.
#pragma once

#include "render/terrain/stand_field.hpp"
#include "render/terrain/stand_rules.hpp"

namespace verdure {

/// Whether anything within a box may differ from what the scene's data say.
bool standsDiffer(const Scene& scene, const Box2& box);

/// Turns the result of `sampleStands` into that of the scene's year.
void bringUpToDate(const Scene& scene, const GroundLattice& ground, StandLattice& stands);

inline StandLattice samplePresentStands(const Scene& scene, const GroundLattice& ground) {
    StandLattice stands = sampleStands(scene, ground);
    bringUpToDate(scene, ground, stands);
    return stands;
}

/// One point of the result of `sampleStands`.
StandSite standSiteAt(const GroundLattice& ground, const StandLattice& stands, size_t index);

}  // namespace verdure
