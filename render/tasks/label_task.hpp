#pragma once

#include "render/core/grid.hpp"
#include "render/frame/pieces.hpp"
#include "render/gl/program.hpp"
#include "render/tasks/g_buffer.hpp"
#include "shaders/records.h"

namespace verdure {

/// Reads the class, owner, depth and normal of each pixel from a G-buffer that has one sample a pixel.
class LabelTask {
public:
    Grid<gpu::PixelLabel> run(const GBuffer& samples, const Piece& piece);

private:
    gl::Program program_{{"shade/label.comp"}};
};

}  // namespace verdure
