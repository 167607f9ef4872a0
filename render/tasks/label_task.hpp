#pragma once

#include "render/tasks/products.hpp"

namespace verdure {

/// Reads the class, owner, depth and normal of each pixel from a round that has one sample a pixel.
class LabelTask {
public:
    struct Inputs {
        const World& world;
        const Plants& plants;
        const Clumps& clumps;
        const Samples& samples;
        const Piece& piece;
    };

    explicit LabelTask(gl::Programs& programs) : program_(programs.get({"shade/label.comp"})) {}

    Grid<gpu::PixelLabel> run(const Inputs& in);

private:
    gl::Program& program_;
};

}  // namespace verdure
