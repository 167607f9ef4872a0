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

SunTile makeSunTile(const Scene& scene, const TileKey& key, const dvec3& toSun);

}  // namespace verdure
