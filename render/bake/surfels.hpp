// A baked view as small patches in space, from which the CPU can tell where a plant is without drawing it.
#pragma once

#include "render/bake/baked_models.hpp"

namespace verdure {

struct Surfel {
    vec3 position;       ///< In the model's metres.
    float squareMetres;  ///< Of the silhouette, as the view sees it.
};

struct Surfels {
    std::vector<Surfel> all;
    size_t bytes() const { return all.size() * sizeof(Surfel); }
};

/// There is one for each texel of a mip level that shows some of the plant above the ground.
std::shared_ptr<const Surfels> surfelsOf(const ModelSource& model, int row, int column, int level);

}  // namespace verdure
