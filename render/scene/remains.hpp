// What dead and felled trees are drawn as.
#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// Indices into a scene's species.
struct Remains {
    uint16_t snag;
    uint16_t trunk;
    uint16_t stump;
    uint16_t oldStump;
};

/// Adds those that the scene lacks. This comes before the species of any edit are added, so that their
/// indices are the same whatever the edits are, and cached tiles stay valid.
void addRemains(Scene& scene);
/// The remains must have been added to the scene already.
Remains remainsOf(const Scene& scene);

}  // namespace verdure
