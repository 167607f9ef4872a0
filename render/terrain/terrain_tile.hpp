#pragma once

#include <array>

#include "render/core/image.hpp"
#include "render/scene/scene.hpp"
#include "render/terrain/grain_folding.hpp"
#include "render/terrain/quad.hpp"

namespace verdure {

/// A quad's elevation, normal and cover tiles. Their outermost samples lie on the quad's edges.
struct TerrainTile {
    static constexpr int kMeshSteps = 5;

    TileKey key;
    Grid<float> heights;
    Image surface;  ///< Normal east and north; shelter; distance inside the data.
    Image stand;    ///< Cover; vigour; blend of species; how far the ground lies below its surroundings.
    Image soft;     ///< The stated shares of turf, soil and litter; how far grass hides the ground.
    Image hard;     ///< Those of rock, scree, sand and snow. It is empty where all of them are 0.
    /// A MeadowLook: the square root of its own colour, and its turf's share. In a scene with imagery it is
    /// the square root of the photo's reflectance, and the photo's share.
    Image meadow;
    /// Only if the scene hasLandUse: the share of crops, a Land's tone, the angle of its rows, and the share
    /// of paving. Where there are neither crops nor paving, the cover of shrubs takes the tone's place.
    Image landUse;
    /// Only on a planet: the members of a Climate, and a Setting's minerals.
    Image climate;
    Image minerals;
    GrainFolding grain;
    Grid<float> waterDepths;  ///< It is empty if no water is near, and then all of them are -kDryMetres.
    struct {
        float share = 0;        ///< Of its samples.
        float levelMetres = 0;  ///< Where it is deepest.
        Box2 inQuad;            ///< Holds all of it, in shares of the quad's side.
    } water;
    /// How far a mesh of every 1st, 2nd, 4th... sample strays from the ground, and from the canopy's top.
    std::array<float, kMeshSteps> groundErrorMetres{};
    std::array<float, kMeshSteps> canopyErrorMetres{};

    size_t bytes() const {
        return heights.bytes() + waterDepths.bytes() + 4 * surface.bytes() + hard.bytes() + landUse.bytes() +
               2 * climate.bytes();
    }
};

TerrainTile makeTerrainTile(const Scene& scene, const TileKey& key);

}  // namespace verdure
