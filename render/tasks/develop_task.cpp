#include "render/tasks/develop_task.hpp"

#include "shaders/bindings.h"

namespace verdure {

void DevelopTask::run(const Delivery& next, int passes, const Background& background,
                      std::optional<Delivery>& pending, const Deadline& deadline) {
    const Piece& piece = next.piece;
    const size_t bytes = sizeof(u8vec4) * piece.sizePixels.x * piece.sizePixels.y;
    pixels_.reserve(bytes);
    pixels_.bindAsStorage(gpu::kPictureBuffer);
    program_.use();
    const vec3 behind = linearFromSrgb(background.srgb);
    glUniform4f(gpu::kBackgroundLocation, behind.r, behind.g, behind.b,
                background.kind == Background::Kind::Colour ? 1 : 0);
    glUniform1f(gpu::kPassesLocation, static_cast<float>(passes));
    gl::dispatchOver(piece.sizePixels, {32, 8});

    complete(pending, deadline);
    readback_.start(pixels_, bytes);
    pending = next;
}

void DevelopTask::complete(const std::optional<Delivery>& pending, const Deadline& deadline) const {
    if (!pending) return;
    const auto& [piece, picture] = *pending;
    const auto* row = static_cast<const u8vec4*>(readback_.await(deadline));
    for (int y = 0; y < piece.sizePixels.y; ++y, row += piece.sizePixels.x)
        std::copy_n(row, piece.sizePixels.x, &picture->at(piece.originPixels.x, piece.originPixels.y + y));
}

}  // namespace verdure
