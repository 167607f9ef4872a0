#pragma once

#include <vector>

#include "render/core/grid.hpp"
#include "render/inventory/tree_index.hpp"
#include "render/terrain/species_chooser.hpp"

namespace verdure {

/// The share of a stand's trees that have not reached its canopy.
constexpr float kYoungShare = 0.4F;

/// Turns a stand into numbers, species and sizes of trees.
class StandModel {
public:
    /// On a planet, a `focus` gives the far canopy the trees that grow round that point.
    explicit StandModel(const Scene& scene, std::optional<dvec2> focus = {});

    const SpeciesChooser& species() const { return *chooser_; }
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
    /// Below this quantile, no tree of any species reaches that share of its stand's height.
    float quantileBelow(float shareOfStand) const;
    /// 0 inside a closed stand, 1 in the open.
    static float openness(float shelter);

    /// The shares of each blend add up to 1. Rare species are left out, since each costs several bakes.
    const CanopyMix& canopy() const { return canopy_; }
    float meanCrownMetres() const { return meanCrownMetres_; }
    /// No generated tree is taller or wider.
    float largestMetres() const;

private:
    std::shared_ptr<const Grid<float>> crownAreasOf(uint32_t species) const;
    CanopyMix statedCanopy() const;
    float tallestOverStand() const;

    const Scene& scene_;
    std::unique_ptr<const SpeciesChooser> chooser_;
    std::vector<std::shared_ptr<const Grid<float>>>
        crownAreas_;  ///< Each species' mean, by vigour and shelter.
    CanopyMix canopy_;
    float meanCrownMetres_ = 0;
    float tallestOverStand_;  ///< The most that any species' usual height is, over that of its stand.
};

}  // namespace verdure
