#pragma once

#include "render/scene/land/ways.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

/// How a way lies on the land, at each of its points.
struct WayProfile {
    std::vector<float> levelsMetres;  ///< Of a road's surface, or of a river's water.
    std::vector<float> banksMetres;   ///< See NearWay.

    size_t bytes() const { return 2 * levelsMetres.size() * sizeof(float); }
};

/// A road evens out the ground along it. A river never rises on its way to the outlet of its system. All
/// threads and scenes share one cache of these.
std::shared_ptr<const WayProfile> profileOf(const Scene& scene, const Way& way);

}  // namespace verdure
