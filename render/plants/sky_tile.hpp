// How much of the sky shows through the crowns that really stand on and round a quad of plants.
#pragma once

#include "render/plants/plant_producer.hpp"

namespace verdure {

/// A grid over a quad and a margin, which follows the ground upwards in layers. shaders/lib/open_sky.glsl
/// reads it.
struct SkyTile {
    TileKey key;
    /// Layer by layer from the ground. Red is the share of the sky's light that reaches a level surface, and
    /// alpha the share of all the sky's directions that is open. Green and blue are the mean of those
    /// directions' east and north parts, about a half.
    std::vector<u8vec4> texels;

    size_t bytes() const { return texels.size() * sizeof(u8vec4); }
};

struct SkyRules {
    float layerMetres;
    float leaflessShare;  ///< Of the deciduous trees.
};

/// All threads and scenes share one cache of these.
std::shared_ptr<const SkyTile> skyTileOf(const Placement& placement, const Quad& quad, const SkyRules& rules);

}  // namespace verdure
