#pragma once

#include "render/scene/scene.hpp"

namespace verdure::cli {

/// A few lines for a person on where a scene lies and what it holds.
std::string sceneSummary(const Scene& scene);

}  // namespace verdure::cli
