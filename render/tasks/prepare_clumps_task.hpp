#pragma once

#include "render/tasks/products.hpp"
#include "shaders/arguments.h"

namespace verdure {

/// Works out each clump's colour, light and wind once, for all the passes that draw or light it.
class PrepareClumpsTask {
public:
    struct Inputs {
        const World& world;
        const Round& round;
    };

    explicit PrepareClumpsTask(gl::Programs& programs)
        : program_(programs.get({"cull/prepare_clumps.comp"})) {}

    Clumps run(const Inputs& in);

private:
    gl::Program& program_;
    gl::Buffer instances_;
    gl::ArgumentBlock<gpu::NumberArgument> count_;
    gl::UniformBlock<gpu::CameraBlock, gpu::kCameraBlock> camera_;
};

}  // namespace verdure
