#pragma once

#include "render/frame/frame_plan.hpp"
#include "render/gl/program.hpp"
#include "render/tasks/g_buffer.hpp"

namespace verdure {

/// Lights the G-buffer, and sums each pixel's radiance and coverage over its samples and passes.
/// Each material has a program of its own, run only over the pixels that hold it: llvmpipe runs both
/// sides of every branch.
class ShadeTask {
public:
    struct Conditions {
        bool sky;  ///< Whether it shows.
        bool clouds;
        bool fog;
        bool globe;         ///< Whether the ground has its own up, north and climate in each place.
        bool aloft;         ///< See View.
        bool onlyCompiles;  ///< Then next to nothing is shaded.
        bool meshes;
    };

    void run(const GBuffer& samples, const Pass& pass, const FramePlan& plan, const Conditions& conditions);

private:
    void listPixels(ivec2 sizePixels, bool onlyFirst);

    gl::Program classify_{{"shade/classify.comp"}};
    gl::ProgramVariants sky_{{"shade/shade_sky.comp"}};
    gl::ProgramVariants ground_{{"shade/shade_ground.comp"}};
    gl::ProgramVariants water_{{"shade/shade_water.comp"}};
    gl::ProgramVariants cards_{{"shade/shade_cards.comp"}};
    gl::ProgramVariants meshes_{{"shade/shade_meshes.comp"}};
    gl::ProgramVariants grass_{{"shade/shade_grass.comp"}};
    gl::Buffer lists_;
};

}  // namespace verdure
