#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// The scene as it is in a year. With no year, it is the scene itself.
std::shared_ptr<const Scene> inYear(const std::shared_ptr<const Scene>& scene, std::optional<int> year);

}  // namespace verdure
