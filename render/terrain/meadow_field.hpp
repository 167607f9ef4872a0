// Where each layer of grass grows. Single clumps and the far ground's colour both come from it.
#pragma once

#include "render/terrain/land_field.hpp"

namespace verdure {

struct MeadowSites {
    std::span<const dvec2> points;
    std::span<const Land> lands;
    std::span<const float> shelter;  ///< See StandLattice::floorShelter.
    std::span<const float> waterDepthsMetres;
    double spacingMetres;  ///< Finer drifts are left out.
};

/// How much of a layer's full density grows at each site.
std::vector<float> clumpDensities(const Scene& scene, size_t layer, const MeadowSites& sites);

/// The meadow from afar: its reflectance is the turf's times `turfShare`, plus `ownColour`.
struct MeadowLook {
    vec3 ownColour;
    float turfShare;
    float density;  ///< From 0 to 1: how far clumps hide the ground.
};

std::vector<MeadowLook> meadowLooksAt(const Scene& scene, const MeadowSites& sites);

}  // namespace verdure
