#include "render/tasks/label_task.hpp"

namespace verdure {

Grid<gpu::PixelLabel> LabelTask::run(const Inputs& in) {
    Grid<gpu::PixelLabel> labels(in.piece.sizePixels);
    const gl::Buffer written(labels.bytes());
    program_.use(in.world + in.plants + in.clumps + in.samples + gl::storage(gpu::kPictureBuffer, written));
    gl::dispatchOver(in.piece.sizePixels, {32, 8});
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    written.read(std::as_writable_bytes(std::span(labels.values())));
    return labels;
}

}  // namespace verdure
