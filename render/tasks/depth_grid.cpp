#include "render/tasks/depth_grid.hpp"

namespace verdure {

void DepthGrid::ofCamera(ivec2 sizeSamples) {
    const ivec2 cells = (sizeSamples + gpu::kGridCellSamples - 1) / gpu::kGridCellSamples;
    cells_.reserve(sizeof(float) * cells.x * cells.y);
    make(depths_, cells);
}

void DepthGrid::ofCascades(ivec2 sizePixels) {
    constexpr float kNoReceiver = 3;  // Nearer the sun than any caster.
    const std::vector<float> empty(square(size_t{gpu::kCascadeCells}) * gpu::kMaxCascades, kNoReceiver);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    cells_.store(empty, gpu::kDepthGridUnit, GL_R32F);
    make(receivers_, sizePixels / gpu::kReceiverStridePixels + 2);
}

void DepthGrid::make(gl::Program& program, ivec2 threads) {
    cells_.bindAsStorage(gpu::kDepthGridBuffer);
    cells_.bindAsRecords(gpu::kDepthGridUnit, GL_R32F);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    program.use();
    gl::dispatchOver(threads, {64, 1});
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
}

}  // namespace verdure
