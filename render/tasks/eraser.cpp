#include "render/tasks/eraser.hpp"

namespace verdure {
namespace {

constexpr ivec2 kGroupThreads(256, 1);

}  // namespace

Eraser::Eraser(gl::Programs& programs)
    : programs_(programs, {"plot/erase.comp"}, {"", "INTEGERS", "FLOATS"}) {}

void Eraser::erase(gl::Buffer& buffer, size_t bytes) {
    const auto rows = static_cast<uint32_t>((bytes + sizeof(uvec4) - 1) / sizeof(uvec4));
    buffer.reserve(rows * sizeof(uvec4));
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    programs_[""].use(count_.holding({rows}) + gl::storage(gpu::kPictureBuffer, buffer));
    gl::dispatchOver({rows, 1}, kGroupThreads);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

void Eraser::erase(const gl::Texture& texture) {
    glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    programs_[texture.shape().format.type == GL_FLOAT ? "FLOATS" : "INTEGERS"].use(
        gl::image(gpu::kErasedImage, texture));
    gl::dispatchOver(texture.shape().size, kGroupThreads);
    glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT |
                    GL_TEXTURE_FETCH_BARRIER_BIT);
}

}  // namespace verdure
