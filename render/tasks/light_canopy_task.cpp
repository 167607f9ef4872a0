#include "render/tasks/light_canopy_task.hpp"

#include <utility>

#include "shaders/bindings.h"

namespace verdure {
namespace {

constexpr gl::TextureShape kTable{
    GL_TEXTURE_3D, gl::kFourFloats, {gpu::kCanopyBearings, gpu::kViewRows}, gpu::kCanopyBlends};

}  // namespace

LightCanopyTask::LightCanopyTask() : sun_(kTable), sky_(kTable) {}

void LightCanopyTask::run() {
    if (std::exchange(lit_, true)) return;
    sun_.bindAsImage(gpu::kCanopySunImage, GL_WRITE_ONLY);
    sky_.bindAsImage(gpu::kCanopySkyImage, GL_WRITE_ONLY);
    program_.use();
    glDispatchCompute(1, gpu::kViewRows, 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    sun_.bind(gpu::kCanopySunUnit);
    sky_.bind(gpu::kCanopySkyUnit);
}

}  // namespace verdure
