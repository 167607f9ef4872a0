#pragma once

#include <array>
#include <memory>

#include "render/environment/atmosphere.hpp"

namespace verdure {

/// Altitudes above the sea at which the light is worked out.
struct Altitudes {
    float floorMetres;  ///< The lowest land.
    float landMetres;   ///< Typical land: where sun and sky light are taken.
    float cloudMetres;
    float eyeMetres;
    /// Clouds shade the air below this. A view that does not draw them has all its air in their shade.
    float shadedAirMetres = Atmosphere::kTopMetres;
};

/// All the light of one picture, in the units of atmosphere.hpp.
struct Daylight {
    vec3 sun;  ///< On the land, facing the sun.
    vec3 sunOnClouds;
    vec3 sunOnCirrus;
    vec3 overcast;  ///< What a sky full of cloud gives to level ground.
    /// Light from sky and land on a surface with normal n is ambient[3] + Σ n[i] ambient[i].
    std::array<vec3, 4> ambient;
    vec3 clearSky;  ///< What the blue sky alone gives to level ground.
    /// From the light alone, never from the picture, so that tiles match.
    float exposure;

    /// The air seen from the eye. Rows are elevations; the mappings are in shaders/lib/air.glsl.
    std::vector<vec4> inscatter;  ///< By distance, elevation and bearing from the sun, the last fastest.
    Grid<vec4> transmittance;     ///< By distance across and elevation down.

    /// In place of those for an eye aloft: the layers of shaders/atmosphere.h, which shaders march through.
    std::vector<vec4> bySunHeight;
    float hazePerMetre = 0;

    size_t bytes() const {
        return (inscatter.size() + bySunHeight.size()) * sizeof(vec4) + transmittance.bytes();
    }
};

/// An eye that is `aloft` sees much of a globe. All threads share one cache of these.
std::shared_ptr<const Daylight> daylightOf(const Sun& sun, const Weather& weather, const Altitudes& altitudes,
                                           bool aloft);

}  // namespace verdure
