// What makes one generated tree unlike the next: its crown, its lean, its health and its form.
#pragma once

#include "render/plants/quad_site.hpp"

namespace verdure {

struct Seedling {
    dvec2 ground;
    size_t species;
    PlantSize size;  ///< The usual one for its place in the stand.
    Stand stand;
    bool young;  ///< Whether it has yet to reach the canopy.
};

/// The tree has no id yet, and is not yet on the ground.
Plant growTree(const Scene& scene, const QuadSite& site, const Seedling& seedling, Random& random);

}  // namespace verdure
