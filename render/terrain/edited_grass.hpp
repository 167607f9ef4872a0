#pragma once

#include "render/scene/edits/edit.hpp"
#include "render/terrain/land_field.hpp"

namespace verdure {

/// Painted grass grows in the shade too, and cleared grass leaves soil.
void editGrass(const Scene& scene, std::span<const dvec2> points, std::span<Land> lands);

}  // namespace verdure
