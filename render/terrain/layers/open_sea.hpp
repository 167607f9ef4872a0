// A sea that reaches the edge of a region's data, and goes on to the horizon.
#pragma once

#include "render/terrain/layers/layers.hpp"

namespace verdure {

struct OpenSea {
    float levelMetres;
    Box2 box;  ///< The scene's, in the ground space.
    Grid<float>
        coastMetres;  ///< Over that box, from corner to corner: the way to the coast, positive at sea.
    float edgeShare;  ///< Of the data's edge.
};

/// Looks for it among the water that the scene's layers already give.
std::optional<OpenSea> findOpenSea(const Scene& scene);

LayerPointer openSeaLayer(OpenSea sea);

}  // namespace verdure
