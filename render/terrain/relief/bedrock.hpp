// The shapes that rock takes from its own structure, which is its joints and its beds.
#pragma once

#include <span>

#include "render/terrain/relief/carving.hpp"

namespace verdure {

constexpr double kSmallestBlockMetres = 1;

/// Raises bands of cliffs where rock crops out, with smooth slopes of scree between them, and breaks the bare
/// rock into blocks and ledges. `outcrops` holds a share for each point.
void exposeBedrock(Carving& carving, std::span<const float> outcrops, double widestMetres);

}  // namespace verdure
