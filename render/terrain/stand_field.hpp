#pragma once

#include "render/scene/land/legend.hpp"
#include "render/terrain/cover_field.hpp"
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

    std::vector<float> usualMetres;     ///< The stand's height at a vigour of 1.
    std::vector<uint32_t> communities;  ///< Into the flora's. It is empty if the scene has none.
    /// The layers pass these on to each other.
    std::vector<float> treeLinesMetres;
    std::vector<float> blendWidths;  ///< How wide a range of blends the data leave open.
    std::vector<UseShares> uses;     ///< It is empty if the scene has no classes.

    /// The members of a StandStory::Cutover. It is empty unless `bringUpToDate` has changed something.
    Grid<vec4> cutover;

    /// The shelter that decides what the ground is like. For some years after a felling, it is the old
    /// stand's.
    Grid<float> floorShelter() const;
};

/// How much of the ground is still the litter of a stand that has been felled.
inline float litterLeftByFelling(float floorShelter, float shelter) {
    return floorShelter > shelter ? saturate(floorShelter / gpu::kShelterOfLitter) : 0;
}

using gpu::kMaxVigour;

/// As the scene's data have them. See also present_stands.hpp.
StandLattice sampleStands(const Scene& scene, const GroundLattice& ground);

uint32_t standSeedOf(const Scene& scene);

/// Trees are shorter towards the tree line.
inline float stuntingAt(float belowTreeLineMetres) {
    return glm::mix(0.4F, 1.0F, glm::smoothstep(-60.0F, 380.0F, belowTreeLineMetres));
}

/// Shelter is the cover, smoothed on a lattice with cells this wide.
constexpr double kShelterMetres = 16;

/// On a lattice that is too coarse for this, the shelter starts as the cover itself.
inline bool resolvesShelter(const GroundLattice& ground) {
    return ground.spacingMetres < kShelterMetres;
}

/// Where trees stand in groves or woods that are too small for a lattice, most of the ground that shows from
/// above lies between them, and so has less shelter than the mean cover. `varianceOf(cover)` is how much
/// variance those groves or woods would have added to the cover.
template <typename VarianceOf>
void allowForUnresolvedGaps(const GroundLattice& ground, StandLattice& stands, VarianceOf varianceOf) {
    if (resolvesShelter(ground)) return;
    std::ranges::transform(stands.cover.values(), stands.shelter.values(), stands.shelter.values().begin(),
                           [&](float cover, float shelter) {
                               return std::max(shelter - varianceOf(cover) / (1 - std::min(cover, kMaxCover)),
                                               0.0F);
                           });
}

/// The mean height of the forest's species at a vigour of 1; 0 if there is no forest.
float meanStandHeightMetres(const Scene& scene);

}  // namespace verdure
