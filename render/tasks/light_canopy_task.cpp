#include "render/tasks/light_canopy_task.hpp"

#include <utility>

#include "shaders/bindings.h"

namespace verdure {
namespace {

constexpr gl::TextureShape kTable{
    GL_TEXTURE_3D, gl::kFourFloats, {gpu::kCanopyBearings, gpu::kViewRows}, gpu::kCanopyBlends};

}  // namespace

LightCanopyTask::LightCanopyTask(gl::Programs& programs)
    : program_(programs.get({"shade/light_canopy.comp"})), sun_(kTable), sky_(kTable) {}

CanopyTables LightCanopyTask::run(const Inputs& in) {
    program_.use(in.setting + gl::image(gpu::kCanopySunImage, sun_) + gl::image(gpu::kCanopySkyImage, sky_));
    glDispatchCompute(1, gpu::kViewRows, 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    return {gl::texture(gpu::kCanopySunUnit, sun_) + gl::texture(gpu::kCanopySkyUnit, sky_)};
}

}  // namespace verdure
