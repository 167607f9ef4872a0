#pragma once

#include "render/core/grid.hpp"
#include "render/scene/scene.hpp"
#include "render/terrain/quad.hpp"

namespace verdure {

/// The shadows that the terrain, however far away, casts on a quad.
struct SunTile {
    TileKey key;
    /// Metres: how high above the ground the shadow reaches, and the thickness of its penumbra.
    Grid<vec2> shadow;

    size_t bytes() const { return shadow.bytes(); }
};

/// The sun's rays in the ground space, near one point of it.
struct SunRays {
    dvec2 towards{0, 1};
    double rise = 0;  ///< Metres, for each unit towards the sun.
    dvec2 summit{0};
    glm::dmat2 bend{0};  ///< The sea falls away from the summit by |bend × offset|² metres.
};

/// With no rays, nothing is shaded.
SunTile makeSunTile(const Scene& scene, const TileKey& key, const std::optional<SunRays>& rays);

}  // namespace verdure
