#pragma once

#include <array>

#include "render/core/image.hpp"
#include "render/scene/scene.hpp"
#include "render/terrain/quad.hpp"

namespace verdure {

/// A quad's elevation, normal and cover tiles. Their outermost samples lie on the quad's edges.
struct TerrainTile {
    static constexpr int kMeshSteps = 5;

    TileKey key;
    Grid<float> heights;
    Image surface;  ///< Normal east and north; shelter; distance inside the data.
    Image stand;    ///< Cover; vigour; blend of species; how far the ground lies below its surroundings.
    /// How far a mesh of every 1st, 2nd, 4th... sample strays from the ground, and from the canopy's top.
    std::array<float, kMeshSteps> groundErrorMetres{};
    std::array<float, kMeshSteps> canopyErrorMetres{};

    size_t bytes() const { return heights.bytes() + surface.bytes() + stand.bytes(); }
};

TerrainTile makeTerrainTile(const Scene& scene, const TileKey& key);

}  // namespace verdure
