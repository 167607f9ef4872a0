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
    /// Leaves the sums bound as an image.
    void run(const GBuffer& samples, const Pass& pass, const FramePlan& plan, const View& view);

private:
    void clearSums(ivec2 sizePixels);
    void listPixels(ivec2 sizePixels);

    gl::Program classify_{{"classify.comp"}};
    gl::Program clearSky_{{"shade_sky.comp"}};
    gl::Program cloudySky_{{"shade_sky.comp"}, "CLOUDS"};
    gl::Program ground_{{"shade_ground.comp"}};
    gl::Program cards_{{"shade_cards.comp"}};
    gl::Program meshes_{{"shade_meshes.comp"}};
    gl::Buffer lists_;
    gl::Texture sums_;
};

}  // namespace verdure
