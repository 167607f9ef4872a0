#pragma once

#include "render/tasks/products.hpp"

namespace verdure {

/// Makes the grid of depths against which plants are culled; see kGridCellSamples.
class DepthGrid {
public:
    explicit DepthGrid(gl::Programs& programs);

    /// `inputs` has the camera's viewpoint and its depths.
    gl::Bindings ofCamera(const gl::Bindings& inputs, ivec2 sizeSamples);
    /// `inputs` has the camera's samples and the shadows' block.
    gl::Bindings ofCascades(const gl::Bindings& inputs, ivec2 sizePixels);

private:
    gl::Bindings make(gl::Program& program, const gl::Bindings& inputs, ivec2 threads);

    gl::Program& depths_;
    gl::Program& receivers_;
    gl::Buffer cells_;
};

}  // namespace verdure
