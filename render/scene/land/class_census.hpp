#pragma once

#include <set>

#include "render/geo/raster/ground_raster.hpp"
#include "render/scene/land/legend.hpp"

namespace verdure {

enum class Wetness : uint8_t { Unclassed, Land, Water, Sea };

/// What one read of the classes under a scene tells. Of a large raster it takes every 2nd, 4th... cell.
struct ClassCensus {
    ClassCensus(const GroundRaster& raster, const Legend& legend, const Box2& boundsGround);

    Wetness wetnessAt(dvec2 pixel) const;

    int level = 0;
    ivec2 origin{0};            ///< In cells of that level.
    Grid<Wetness> wetness;      ///< Empty if the raster misses the scene.
    std::vector<float> shares;  ///< Of the cells with data, by the legend's classes.
    float unlistedShare = 0;
    std::set<float> unlisted;  ///< Values that the legend lacks.
};

/// The legend's index for each value.
Grid<int> classIndices(const Grid<float>& values, const Legend& legend);

}  // namespace verdure
