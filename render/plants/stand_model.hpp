#pragma once

#include <vector>

#include "render/core/grid.hpp"
#include "render/inventory/tree_index.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

struct Guild;

/// The share of a stand's trees that have not reached its canopy.
constexpr float kYoungShare = 0.4F;

/// The forest at one point: see StandLattice.
struct Stand {
    float cover;
    float shelter;
    float vigour;
    float blend;
    float usualMetres;
    uint32_t community;
};

/// A species in one stand. `stature` multiplies its usual height.
struct Choice {
    uint32_t species;
    float stature = 1;
};

/// Turns a stand into numbers, species and sizes of trees.
class StandModel {
public:
    /// On a planet, a `focus` gives the far canopy the trees that grow round that point.
    explicit StandModel(const Scene& scene, std::optional<dvec2> focus = {});

    /// One of the stand's species, from two numbers uniform in [0, 1).
    Choice choose(const Stand& stand, float chance, float jitter) const;
    /// Each of them that it may give, with its chance.
    std::vector<std::pair<Choice, float>> choicesIn(const Stand& stand) const;

    /// The area of all the crowns over a square metre that give it a cover.
    static float crownAreaIndex(float cover);
    /// The mean area of a species' crowns.
    float crownSquareMetres(Choice choice, float vigour, float shelter) const;
    /// How many trees of a species alone would give the stand its cover.
    float treesPerSquareMetre(Choice choice, const Stand& stand) const {
        return crownAreaIndex(stand.cover) / crownSquareMetres(choice, stand.vigour, stand.shelter);
    }
    /// The tree at a quantile of the stand's heights.
    PlantSize sizeAt(Choice choice, const Stand& stand, float quantile) const;
    /// The same for the canopy alone of a stand whose mean height is known. Its crowns have their usual
    /// widths.
    PlantSize canopySizeAt(size_t species, float meanMetres, float shelter, float quantile) const;
    /// 0 inside a closed stand, 1 in the open.
    static float openness(float shelter);

    /// Each species' part in a forest that names them, where the blend is as given.
    std::vector<float> sharesAt(float blend) const;

    /// The shares of each blend add up to 1. Rare species are left out, since each costs several bakes.
    const CanopyMix& canopy() const { return canopy_; }
    float meanCrownMetres() const { return meanCrownMetres_; }
    /// No generated tree is taller or wider.
    float largestMetres() const;

private:
    size_t speciesAt(float blend, float chance, float jitter) const;
    Grid<float> crownAreasOf(uint32_t species) const;
    CanopyMix statedCanopy() const;
    float statureIn(const Guild& guild, const Stand& stand) const;

    const Scene& scene_;
    std::vector<float> cumulativeShares_;
    std::vector<Grid<float>> crownAreas_;  ///< Each species' mean, by vigour and shelter.
    CanopyMix canopy_;
    float meanCrownMetres_ = 0;
};

}  // namespace verdure
