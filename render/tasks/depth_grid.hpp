#pragma once

#include "render/gl/program.hpp"
#include "shaders/blocks.h"

namespace verdure {

/// Makes and binds the grid of depths against which plants are culled; see kGridCellSamples. Both kinds are
/// made from the G-buffer's depths, which must be bound.
class DepthGrid {
public:
    void ofCamera(ivec2 sizeSamples);
    /// The shadows' block must be set.
    void ofCascades(ivec2 sizePixels);

private:
    void make(gl::Program& program, ivec2 threads);

    gl::Program depths_{{"cull/grid_depths.comp"}};
    gl::Program receivers_{{"cull/grid_receivers.comp"}};
    gl::Buffer cells_;
};

}  // namespace verdure
