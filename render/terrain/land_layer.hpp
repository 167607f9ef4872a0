#pragma once

#include "render/terrain/cover_field.hpp"
#include "render/terrain/land_field.hpp"
#include "render/terrain/stand_field.hpp"
#include "render/terrain/terrain_tile.hpp"

namespace verdure {

/// The ground's heights at some points, while the layers shape them.
struct GroundInTheMaking {
    std::span<const dvec2> points;
    double spacingMetres;
    std::span<float> heights;
    /// How much of its hummocks each point keeps: 0 on water, and 1 on free ground.
    std::span<float> roughness;
};

/// A terrain tile and what it is made from, while the layers finish it.
struct TileInTheMaking {
    const GroundLattice& ground;
    std::span<const Land> lands;
    StandLattice& stands;
    TerrainTile& tile;
    std::span<float> metresOutside;  ///< See metresOutsideData.
};

/// One source of what the land holds, such as a class raster, a photo or the user's edits. A scene has a list
/// of them, which is chosen when it opens: see scene/loading/land_choice.hpp. Each field is worked out by
/// handing it to every layer in turn, and a layer overrides only the steps that it has something to say to.
///
/// A result depends only on its point and the spacing. Scenes that differ only in their edits share their
/// layers, so a layer is given the scene and never keeps it.
class LandLayer {
public:
    virtual ~LandLayer() = default;

    virtual void shapeGround(const Scene& /*scene*/, const GroundInTheMaking& /*ground*/) const {}

    /// Raises the depths where it has water: see waterDepths.
    virtual void addWater(const Scene& /*scene*/, std::span<const dvec2> /*points*/, double /*spacingMetres*/,
                          std::span<float> /*depthsMetres*/) const {}

    /// Changes the cover of generated trees.
    virtual void shapeCover(const Scene& /*scene*/, const Sites& /*sites*/,
                            std::span<float> /*cover*/) const {}

    /// Adds the crowns of trees that are not generated, since they give shelter too.
    virtual void addCrowns(const Scene& /*scene*/, const GroundLattice& /*ground*/,
                           std::span<float> /*cover*/) const {}

    virtual void shapeStands(const Scene& /*scene*/, const GroundLattice& /*ground*/,
                             StandLattice& /*stands*/) const {}

    /// Says what the ground is made of, and what grows on it beside trees.
    virtual void paint(const Scene& /*scene*/, const LandSites& /*sites*/, std::span<Land> /*lands*/) const {}

    /// Changes what only the drawn terrain shows.
    virtual void finishTile(const Scene& /*scene*/, const TileInTheMaking& /*draft*/) const {}
};

}  // namespace verdure
