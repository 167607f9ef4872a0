#pragma once

#include <vector>

#include "render/core/grid.hpp"
#include "render/inventory/tree_index.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

/// The share of a stand's trees that have not reached its canopy.
constexpr float kYoungShare = 0.4F;

/// The forest at one point: see StandLattice.
struct Stand {
    float cover;
    float shelter;
    float vigour;
    float blend;
};

/// Turns a stand into numbers, species and sizes of trees.
class StandModel {
public:
    explicit StandModel(const Scene& scene);

    /// A species of the forest's mix, from two numbers uniform in [0, 1).
    size_t speciesAt(float blend, float chance, float jitter) const;
    /// The area of all the crowns over a square metre that give it a cover.
    static float crownAreaIndex(float cover);
    /// The mean area of a species' crowns.
    float crownSquareMetres(size_t species, float vigour, float shelter) const;
    /// How many trees of a species alone would give the stand its cover.
    float treesPerSquareMetre(size_t species, const Stand& stand) const {
        return crownAreaIndex(stand.cover) / crownSquareMetres(species, stand.vigour, stand.shelter);
    }
    /// The tree at a quantile of the stand's heights.
    PlantSize sizeAt(size_t species, const Stand& stand, float quantile) const;
    /// The same for the canopy alone of a stand whose mean height is known. Its crowns have their usual
    /// widths.
    PlantSize canopySizeAt(size_t species, float meanMetres, float shelter, float quantile) const;
    /// 0 inside a closed stand, 1 in the open.
    static float openness(float shelter);

    /// Each species' part in the forest where the blend is as given.
    std::vector<float> sharesAt(float blend) const;
    float meanCrownMetres() const { return meanCrownMetres_; }

private:
    const Scene& scene_;
    std::vector<float> cumulativeShares_;
    std::vector<Grid<float>> crownAreas_;  ///< Each species' mean, by vigour and shelter.
    float meanCrownMetres_ = 0;
};

}  // namespace verdure
