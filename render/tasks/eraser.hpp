#pragma once

#include "render/gl/program.hpp"
#include "shaders/arguments.h"

namespace verdure {

/// Writes zeros with a compute shader. OpenGL's own clears go through the rasteriser, and so took 5 ms of a
/// frame on an H100: see DrawingPolicy::prefersCompute.
class Eraser {
public:
    explicit Eraser(gl::Programs& programs);

    /// Makes the first `bytes` zero, and grows the buffer if it must. It may erase up to 15 bytes more.
    void erase(gl::Buffer& buffer, size_t bytes);
    void erase(const gl::Texture& texture);

private:
    gl::ProgramVariants programs_;
    gl::ArgumentBlock<gpu::NumberArgument> count_;
};

}  // namespace verdure
