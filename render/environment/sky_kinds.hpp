#pragma once

#include <cstdint>
#include <string>

#include "render/core/math.hpp"

namespace verdure {

/// One entry of config/sky/clouds.json. All but the last two members describe its main layer.
struct SkyKind {
    std::string name;
    dvec2 covers;  ///< The least and the most cloud cover at which it occurs.
    float chance;
    float share;         ///< Of the cover.
    float raisedMetres;  ///< Above the base of the lowest clouds.
    float thicknessMetres;
    float periodMetres;
    float sizeMetres;
    float softness;
    float mottling;
    vec4 weights;       ///< Of the channels of the clouds' map, with a length of 1.
    float cirrus;       ///< The share of the sky that this sheet takes at most.
    float altocumulus;  ///< Likewise.
};

/// Draws one of the kinds that occur at a cover. For one `seed`, few changes of cover change the kind.
const SkyKind& skyKindFor(double cover, uint32_t seed);

}  // namespace verdure
