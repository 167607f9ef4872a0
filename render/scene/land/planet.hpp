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

    Region regionAt(const dvec3& direction) const;
    /// From one made-up ridge to the next: finer than the elevation's cells.
    double reliefWavelengthMetres() const { return reliefWavelengthMetres_; }

private:
    double reliefWavelengthMetres_;
    Grid<vec4> regions_;  ///< The first four members of a Region, by longitude and latitude.
};

/// The centres of the cells of a raster over the whole globe, with the north in its first row.
dvec2 lonLatOfCell(ivec2 cell, ivec2 size);
std::vector<dvec2> groundOfCells(ivec2 size);

}  // namespace verdure
