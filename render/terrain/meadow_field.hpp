// Where each layer of grass grows. Single clumps and the far ground's colour both come from it.
#pragma once

#include "render/terrain/land_field.hpp"

namespace verdure {

struct MeadowSite {
    dvec2 point;
    Land land;
    float shelter;  ///< See StandLattice.
    float waterDepthMetres;
};

/// How much of a layer's full density grows at a site, without drifts finer than `spacingMetres`.
float clumpDensity(const Scene& scene, size_t layer, const MeadowSite& site, double spacingMetres);

/// The meadow from afar: its reflectance is the turf's times `turfShare`, plus `ownColour`.
struct MeadowLook {
    vec3 ownColour;
    float turfShare;
    float density;  ///< From 0 to 1: how far clumps hide the ground.
};

MeadowLook meadowLookAt(const Scene& scene, const MeadowSite& site, double spacingMetres);

}  // namespace verdure
