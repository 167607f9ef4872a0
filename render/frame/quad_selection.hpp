#pragma once

#include "render/frame/frustum.hpp"
#include "render/frame/horizon.hpp"
#include "render/frame/quadtree.hpp"
#include "render/plants/pattern.hpp"

namespace verdure {

struct SelectionRules {
    double quadPixels;
    double fadedPixelsPerMetre;       ///< No forest tree is drawn singly at a smaller scale.
    double placedPixelsPerMetre;      ///< Nor a placed plant at a scale smaller than this.
    double floorPixelsPerMetre;       ///< Nor undergrowth at a scale smaller than this.
    double scrubPixelsPerMetre;       ///< Nor scrub.
    double overtoppedPixelsPerMetre;  ///< Nor, at a slant, small trees under a closed canopy.
    size_t maxTerrainQuads;
    size_t maxPlantQuads;
    /// Quads here are split until they are no larger than half of it, or too small to see.
    Box2 detailed;

    /// From this scale up, the terrain is always split down to the quads of plants.
    double plantLevelPixelsPerMetre() const { return quadPixels / (2 * kPlantQuadMetres); }
};

struct SelectedTerrain {
    WorldQuad world;
    bool leaf;  ///< If not, it is here for the tiles that its plants read.
};

struct SelectedPlants {
    WorldQuad world;
    PlantLayer layer;
    size_t host;  ///< The terrain quad that it lies in.
};

struct QuadSelection {
    std::vector<SelectedTerrain> terrain;
    std::vector<SelectedPlants> plants;
    size_t outsideFrustum = 0;
    size_t belowHorizon = 0;
    /// Selection stops as soon as either list is over its limit.
    bool tooMuchTerrain = false;
    bool tooManyPlants = false;
};

/// It calls `onTerrain` as soon as it selects each terrain quad, so that work on its tiles can start.
QuadSelection selectQuads(const Quadtree& tree, const Frustum& frustum, const Horizon& horizon,
                          const SelectionRules& rules,
                          const std::function<void(const WorldQuad&)>& onTerrain);

}  // namespace verdure
