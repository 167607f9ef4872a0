#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// The water that a DEM leaves as nodata.
struct Flood {
    VoidWater water;
    float share;     ///< Of the DEM's cells.
    bool unclassed;  ///< Whether classes leave much of it out, so that only a water level can draw it.
};

/// Of a local scene whose elevation and land cover are open. See docs/landcover.md for the rules.
std::optional<Flood> findFlood(const Scene& scene);

}  // namespace verdure
