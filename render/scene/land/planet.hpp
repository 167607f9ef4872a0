// What a planet's coarse data say of each of its regions, for the detail that is made up below them.
#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// It varies smoothly, over tens of kilometres.
struct Region {
    float reliefMetres;  ///< From the floors of its valleys to its summits.
    float nearSea;       ///< 1 at the coast, and 0 inland.
    float floorMetres;   ///< Where its lakes lie; 0 by the sea.
    float dryness;       ///< As in GroundLook.
    float latitudeDegrees;
    float treeLineMetres;
};

/// The mean of a region's land lies this share of its relief above its floor.
constexpr float kMeanOverFloor = 0.257F;
constexpr float kMostReliefMetres = 2800;

class Planet {
public:
    /// From the scene's elevation and land cover.
    explicit Planet(const Scene& scene);

    /// The points are in the ground space.
    Region regionAt(dvec2 point) const;
    std::vector<Region> regionsAt(std::span<const dvec2> points, double spacingMetres) const;
    /// From one made-up ridge to the next: finer than the elevation's cells.
    double reliefWavelengthMetres() const { return reliefWavelengthMetres_; }

    size_t bytes() const { return regions_.bytes(); }

private:
    double reliefWavelengthMetres_;
    Grid<vec4> regions_;  ///< The first four members of a Region, by longitude and latitude.
};

/// A Region varies so slowly that a lattice with cells this wide can follow it.
constexpr double kRegionLatticeUnits = 2048;

/// The cells of a lattice that is fine enough to follow a raster and its wandering edges. Their width is a
/// power of two, so it fits the faces.
double planetLatticeUnits(const GroundRaster& raster);

/// The centres of the cells of a raster over the whole globe, with the north in its first row.
dvec2 lonLatOfCell(ivec2 cell, ivec2 size);
std::vector<dvec2> groundOfCells(ivec2 size);

}  // namespace verdure
