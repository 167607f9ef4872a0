#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// Views of a scene's single trees, or else of its mapped stands, by name: "stand" is from the air with
/// the sun at the side, and "above" is a map. Empty if there are none.
std::map<std::string, Request> standViews(const Scene& scene);

}  // namespace verdure
