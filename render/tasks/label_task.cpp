#include "render/tasks/label_task.hpp"

namespace verdure {

Grid<gpu::PixelLabel> LabelTask::run(const GBuffer& samples, const Piece& piece) {
    Grid<gpu::PixelLabel> labels(piece.sizePixels);
    const gl::Buffer written(labels.bytes());
    written.bindAsStorage(gpu::kPictureBuffer);
    samples.bindForShading();
    program_.use();
    gl::dispatchOver(piece.sizePixels, {32, 8});
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    written.read(std::as_writable_bytes(std::span(labels.values())));
    return labels;
}

}  // namespace verdure
