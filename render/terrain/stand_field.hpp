#pragma once

#include "render/terrain/lattice.hpp"
#include "shaders/shared.h"

namespace verdure {

/// What kind of forest grows at each point of a lattice. Single trees and the far canopy both come from it.
struct StandLattice {
    Grid<float> cover;
    Grid<float> shelter;    ///< The cover over a tree's height all round, which is what sets shade and form.
    Grid<float> vigour;     ///< Multiplies each species' stand height; up to kMaxVigour.
    Grid<float> blend;      ///< Uniform from 0 to 1: which end of the scene's list of species leads here.
    Grid<float> generated;  ///< The part of the cover that is not of listed trees.
};

using gpu::kMaxVigour;

StandLattice sampleStands(const Scene& scene, const GroundLattice& ground);

/// The mean height of the forest's species at a vigour of 1; 0 if there is no forest.
float meanStandHeightMetres(const Scene& scene);

}  // namespace verdure
