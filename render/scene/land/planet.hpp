// What a planet's coarse data say of each of its parts, for the detail that is made up below them.
#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// It varies smoothly, over tens of kilometres.
struct Landform {
    float heightRangeMetres;  ///< From the floors of its valleys to its summits.
    float nearSea;            ///< 1 at the coast, and 0 inland.
    float floorMetres;        ///< Where its lakes lie; 0 by the sea.
};

/// A landform with its climate.
struct Landscape : Landform {
    float latitudeDegrees;
    float dryness;  ///< As in GroundLook.
    float treeLineMetres;
};

/// The mean of a landscape's land lies this share of its range of heights above its floor.
constexpr float kMeanOverFloor = 0.257F;
constexpr float kMostHeightRangeMetres = 2800;

class Planet {
public:
    /// It is made from the scene's elevation and land cover.
    explicit Planet(const Scene& scene);

    /// The points are in the ground space.
    Landform landformAt(dvec2 point) const;
    std::vector<Landscape> landscapesAt(std::span<const dvec2> points, double spacingMetres) const;
    /// Returns the distance from one made-up ridge to the next, which is less than the elevation's cells.
    double reliefWavelengthMetres() const { return reliefWavelengthMetres_; }

    size_t bytes() const { return landscapes_.bytes(); }

private:
    vec3 cellAt(dvec2 lonLat) const;

    std::shared_ptr<const RegionMap> regions_;
    double reliefWavelengthMetres_;
    Grid<vec3> landscapes_;  ///< The members of a Landform, by longitude and latitude.
};

/// A Landscape varies so slowly that a lattice with cells this wide can follow it.
constexpr double kLandscapeLatticeUnits = 2048;

/// The cells of a lattice that is fine enough to follow a raster and its wandering edges. Their width is a
/// power of two, so it fits the faces.
double planetLatticeUnits(const GroundRaster& raster);

/// The centres of the cells of a raster over the whole globe, with the north in its first row.
dvec2 lonLatOfCell(ivec2 cell, ivec2 size);
std::vector<dvec2> groundOfCells(ivec2 size);

}  // namespace verdure
