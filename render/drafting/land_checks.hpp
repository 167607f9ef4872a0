// Holds the land that a region's scene draws against its data, and against what is possible.
#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

struct LandFindings {
    std::vector<std::pair<std::string, std::string>> lines;  ///< Labels and texts, for the summary.
    std::vector<std::string> warnings;
};

/// It samples the whole scene, which is too slow to do for every picture.
LandFindings checkLand(const Scene& scene);

}  // namespace verdure
