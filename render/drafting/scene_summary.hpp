#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// A few lines for a person on where a scene lies and what it holds.
std::string sceneSummary(const Scene& scene);

/// What is amiss in a scene that can be drawn all the same.
std::vector<std::string> sceneWarnings(const Scene& scene);
void printWarnings(const Scene& scene);

}  // namespace verdure
