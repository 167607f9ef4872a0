#pragma once

#include "render/terrain/quad.hpp"

namespace verdure {

/// Where a quad lies in the ground's repeating textures. On a planet they are mirrored in each face's axes,
/// and in the polar faces' diagonals, which makes them continuous across all twelve edges.
struct GrainFolding {
    vec2 originMetres;  ///< Modulo gpu::kGroundPeriodMetres.
    vec2 signs;
    /// The axes are swapped where this, plus signs.x × u - signs.y × v, is positive.
    float pastDiagonal;
};

GrainFolding grainUnfolded(const Quad& quad);
GrainFolding grainFoldedOnCube(const Quad& quad);

}  // namespace verdure
