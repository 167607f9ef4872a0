#pragma once

#include "render/scene/scene.hpp"
#include "render/terrain/quad.hpp"

namespace verdure {

struct SitedClump {
    size_t layer;
    dvec3 foot;  ///< In the ground space, and above the sea.
    float rank;
    uint32_t traits;
};

/// The quads that `clumpsOn` takes, row by row over a box of the ground space.
std::vector<Quad> clumpQuadsOver(const Box2& ground);

/// Every layer's clumps that stand on such a quad and on the scene's data, in a fixed order.
std::vector<SitedClump> clumpsOn(const Scene& scene, uint32_t seed, const Quad& quad);

}  // namespace verdure
