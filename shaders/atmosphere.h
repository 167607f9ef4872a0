// The air, haze and ozone that render/environment/atmosphere.cpp integrates into tables, and that shaders
// march through from orbit. This file is both C++ and GLSL.
#ifndef VERDURE_ATMOSPHERE_H
#define VERDURE_ATMOSPHERE_H

#include "shaders/shared.h"

#ifdef __cplusplus
namespace verdure::gpu {
using glm::abs, glm::exp, glm::max, glm::mix, glm::sign, glm::sqrt;
#endif

CONSTANT float kAtmosphereTopMetres = 70000.0F;
/// Its tables run by the sun's height across and by altitude down.
CONSTANT int kSunHeights = 64;
CONSTANT int kAtmosphereRows = 24;
CONSTANT int kSunlightLayer = 0;
CONSTANT int kDiffuseLayer = 1;
CONSTANT int kAmbientLayer = 2;  ///< Its rows are the terms of the light on land, with the sun along x.
CONSTANT int kSunHeightLayers = 3;

/// Stars and airglow, made far brighter than they are so that night is dark but readable.
CONSTANT vec3 kNightSky = vec3(3.2e-5F, 4.8e-5F, 8.4e-5F);

/// Per metre.
struct Medium {
    vec3 air;   ///< Scattering.
    vec3 haze;  ///< Likewise.
    vec3 extinction;
};

/// For the sRGB primaries' effective wavelengths of about 630, 540 and 450 nm.
FUNCTION vec3 airScattering(float altitudeMetres) {
    return vec3(6.5e-6F, 13.0e-6F, 28.0e-6F) * exp(-altitudeMetres / 8000.0F);
}

/// The haze has its stated extinction at the floor, and an Angstrom exponent of 1.6, as in continental air.
FUNCTION Medium mediumAt(float altitudeMetres, float floorMetres, float hazePerMetre) {
    const vec3 haze = vec3(0.78F, 1.0F, 1.34F) * hazePerMetre * exp((floorMetres - altitudeMetres) / 1400.0F);
    const vec3 ozone =
        vec3(2.1e-6F, 1.75e-6F, 0.13e-6F) * max(0.0F, 1.0F - abs(altitudeMetres - 25000.0F) / 15000.0F);
    const vec3 air = airScattering(altitudeMetres);
    const Medium medium = {air, 0.9F * haze, air + haze + ozone + 1e-12F};
    return medium;
}

/// Rayleigh's, and that of haze (Cornette and Shanks 1992).
FUNCTION vec2 phasesAt(float sunCosine) {
    const float g = 0.66F;
    const float base = 1.0F + g * g - 2.0F * g * sunCosine;
    return 3.0F * (1.0F + sunCosine * sunCosine) / (8.0F * 3.14159265F) *
           vec2(0.5F, (1.0F - g * g) / ((2.0F + g * g) * base * sqrt(base)));
}

/// From 0 to 1 across a table, with the most room near the horizon.
FUNCTION float placeOfSunHeight(float sunZenithCosine) {
    return (sign(sunZenithCosine) * sqrt(abs(sunZenithCosine)) + 0.6F) / 1.6F;
}
FUNCTION float placeOfAltitude(float altitudeMetres, float floorMetres) {
    return sqrt(max(altitudeMetres - floorMetres, 0.0F) / (kAtmosphereTopMetres - floorMetres));
}

#ifdef __cplusplus
}  // namespace verdure::gpu
#endif

#endif
