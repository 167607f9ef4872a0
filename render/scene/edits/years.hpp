// A scene in another year than its own. See docs/years.md.
#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// The same scene with its forest as it is in that year, and with the edits that have happened by then. With
/// no year, it is the scene itself. Throws InputError, blaming `year`, if that is too far from the data.
std::shared_ptr<const Scene> inYear(const std::shared_ptr<const Scene>& scene, std::optional<int> year);

}  // namespace verdure
