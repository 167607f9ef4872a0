#include "render/tasks/light_canopy_task.hpp"

#include <utility>

#include "shaders/bindings.h"

namespace verdure {
namespace {

constexpr gl::TextureShape kTable{
    GL_TEXTURE_3D, gl::kFourFloats, {2 * gpu::kCanopyBearings, gpu::kViewRows}, gpu::kCanopyBlends};

}  // namespace

LightCanopyTask::LightCanopyTask(gl::Programs& programs)
    : program_(programs.get({"shade/light_canopy.comp"})), tables_(kTable) {}

CanopyTables LightCanopyTask::run(const Inputs& in) {
    program_.use(in.setting + gl::image(gpu::kCanopyImage, tables_));
    glDispatchCompute(gpu::kCanopyBearings, gpu::kViewRows, 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    return {gl::texture(gpu::kCanopyUnit, tables_)};
}

}  // namespace verdure
