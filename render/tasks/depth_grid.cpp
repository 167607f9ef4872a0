#include "render/tasks/depth_grid.hpp"

namespace verdure {

DepthGrid::DepthGrid(gl::Programs& programs)
    : depths_(programs.get({"cull/grid_depths.comp"})),
      receivers_(programs.get({"cull/grid_receivers.comp"})) {}

gl::Bindings DepthGrid::ofCamera(const gl::Bindings& inputs, ivec2 sizeSamples) {
    const ivec2 cells = (sizeSamples + gpu::kGridCellSamples - 1) / gpu::kGridCellSamples;
    cells_.reserve(sizeof(float) * cells.x * cells.y);
    return make(depths_, inputs, cells);
}

gl::Bindings DepthGrid::ofCascades(const gl::Bindings& inputs, ivec2 sizePixels) {
    constexpr float kNoReceiver = 3;  // Nearer the sun than any caster.
    const std::vector<float> empty(square(size_t{gpu::kCascadeCells}) * gpu::kMaxCascades, kNoReceiver);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    cells_.store(empty);
    return make(receivers_, inputs, sizePixels / gpu::kReceiverStridePixels + 2);
}

gl::Bindings DepthGrid::make(gl::Program& program, const gl::Bindings& inputs, ivec2 threads) {
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    program.use(inputs + gl::storage(gpu::kDepthGridBuffer, cells_));
    gl::dispatchOver(threads, {64, 1});
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    return gl::records(gpu::kDepthGridUnit, cells_, GL_R32F);
}

}  // namespace verdure
