#include "render/tasks/develop_task.hpp"

#include "shaders/blocks.h"

namespace verdure {

void DevelopTask::run(const Piece& piece, int passes, const Background& background, Image& picture) {
    Image developed(piece.sizePixels);
    pixels_.reserve(developed.bytes());
    pixels_.bindAsStorage(gpu::kPictureBuffer);
    program_.use();
    const vec3 behind = linearFromSrgb(background.srgb);
    glUniform4f(gpu::kBackgroundLocation, behind.r, behind.g, behind.b,
                background.kind == Background::Kind::Colour ? 1 : 0);
    glUniform1f(gpu::kPassesLocation, static_cast<float>(passes));
    gl::dispatchOver(piece.sizePixels, {32, 8});
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);

    pixels_.read(std::as_writable_bytes(std::span(developed.values())));
    for (int row = 0; row < developed.height(); ++row) {
        std::copy_n(&developed.at(0, row), developed.width(),
                    &picture.at(piece.originPixels.x, piece.originPixels.y + row));
    }
}

}  // namespace verdure
