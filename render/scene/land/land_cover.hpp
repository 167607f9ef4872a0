#pragma once

#include "render/scene/land/class_field.hpp"
#include "render/scene/land/lakes.hpp"
#include "render/scene/land/shore_field.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

/// A scene's class raster with its legend. Safe across threads.
struct LandCover {
    struct Rules {
        EdgeStyle classEdges;
        EdgeStyle shores;
        bool withTropics = false;                ///< See chooseTreeMixes.
        const GroundRaster* seaFloor = nullptr;  ///< See classWater.
    };

    LandCover(Scene& scene, Legend meanings, const Rules& rules);

    /// Found on the first call, from the heights of the land without water.
    const Lakes& lakes(const BareLand& land) const;
    /// Of the cells with data, the share that is water, and the mean cover of trees.
    float waterShare() const;
    float meanTreeCover() const;
    /// The share of the cells with data that each use has.
    UseShares meanUses() const;
    /// Lists the classes that the legend lacks.
    std::string unlistedText() const;

    const GroundRaster& raster;
    const Legend legend;
    const ClassCensus census;
    const TreeMixes trees;
    const ClassField classes;
    const ShoreField shores;
    const float bankMetres;  ///< Within this distance of a lake, the land bends to meet its level.

private:
    mutable std::once_flag lakesFound_;
    mutable std::optional<Lakes> lakes_;
};

/// From `scene.classes`. Adds to the forest's list of species what the classes need.
std::shared_ptr<const LandCover> openLandCover(Scene& scene, const LandCover::Rules& rules);

}  // namespace verdure
