#pragma once

#include "render/species/species.hpp"

namespace verdure {

inline bool isMeasured(const PlantSize& size) {
    return size.heightMetres > 0 || size.crownDiameterMetres > 0 || size.dbhCentimetres > 0;
}

/// Fills in each size that is 0 from the others. `openness` is 0 inside a closed stand and 1 in a field.
PlantSize completedSize(const Species& species, PlantSize known, float openness);

/// The crown of a tree with that trunk which grew in the open. Foresters call it the maximum crown width.
float widestCrownMetres(const Species& species, float dbhCentimetres);

/// Whether a tree of that size is branched low, like one that is young or grew in the open.
bool hasFullCrown(const Species& species, const PlantSize& size);

}  // namespace verdure
