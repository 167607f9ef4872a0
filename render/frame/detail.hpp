#pragma once

#include <array>

#include "render/request/request.hpp"
#include "render/species/plant_model.hpp"

namespace verdure {

/// What a quality means. Sizes are in output pixels, so it means the same for every lens and device.
struct Detail {
    int samplesAcross;  ///< A pixel has the square of this many samples in each round.
    int rounds;
    double quadPixels;       ///< A terrain quad any wider is split.
    double meshErrorPixels;  ///< How far the terrain's mesh may stray from its tile.
    /// The size, the greater of height and crown, from which a plant takes each mesh level.
    std::array<float, kMeshLevels> meshPixels;
    /// The size from which a mesh casts its own shadow and not its card's, seen from below and from above.
    vec2 meshCasterPixels;
    double splatCrownPixels;
    double fadedCrownPixels;  ///< The terrain's canopy has replaced all trees whose crowns are this wide.
    double shadowTexelPixels;
    double coarsestShadowTexelMetres;
    float grassFineness;  ///< Multiplies the distances to which blades and clumps are drawn.
};

Detail detailOf(Quality quality);

}  // namespace verdure
