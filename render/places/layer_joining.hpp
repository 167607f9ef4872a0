// Makes one landscape of rasters that come from several sources.
#pragma once

#include "render/places/layer_fetch.hpp"

namespace verdure {

/// Fills each level's voids from the next wider level. In the widest, those that reach its border are the
/// sea, and the others are filled from their edges. Towards its border each level fades into the next, so
/// that there is no step between them.
void joinHeights(NestedRasters& elevation);

/// A surface model includes the trees. This takes a share of their smoothed height off it.
void lowerUnderCanopy(LonLatRaster& elevation, const LonLatRaster& canopy, double share);

/// Land cover ends a little way off the coast. This gives `seaClass` to the voids at or below sea level.
void classifySea(NestedRasters& landCover, const NestedRasters& elevation, int seaClass);

}  // namespace verdure
